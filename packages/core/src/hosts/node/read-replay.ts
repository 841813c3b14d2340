import type { IncomingMessage } from 'node:http';
import { nextTurn } from '../../lib/next-turn.ts';
import { type BodyLimits, bodyTooLarge } from '../../request/body.ts';

/** Some hosts, such as Vercel, read the body and then replace `on` to give it out once more. */
export function mayReplay(req: IncomingMessage): boolean {
  return req.readableEnded && Object.hasOwn(req, 'on');
}

/** A replay comes out of memory. So after a turn without data, there is none: `undefined`. */
export async function readReplay(
  req: IncomingMessage,
  limits: BodyLimits,
): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let length = 0;
  let hasEnded = false;
  req.on('data', (chunk: Buffer | string) => {
    length += Buffer.byteLength(chunk);
    if (length <= limits.maxBodyBytes) chunks.push(Buffer.from(chunk));
  });
  req.on('end', () => {
    hasEnded = true;
  });

  for (let seen = -1; !hasEnded && length > seen; ) {
    seen = length;
    await nextTurn();
    if (length > limits.maxBodyBytes) throw bodyTooLarge(limits);
  }
  return hasEnded && length > 0 ? Buffer.concat(chunks) : undefined;
}
