import { nextTurn } from '../../lib/next-turn.ts';
import { withTimeout } from '../../lib/promises.ts';
import {
  type BodyLimits,
  bodyAborted,
  bodyConsumed,
  bodyTimeout,
  bodyTooLarge,
} from '../../request/body.ts';
import { asksToClose, discardWhileArriving } from '../../request/discard.ts';
import { CHUNKS_PER_TURN, Upload } from '../../request/upload.ts';

export async function readBody(request: Request, limits: BodyLimits): Promise<Uint8Array | string> {
  if (request.bodyUsed || request.body?.locked) {
    throw bodyConsumed('Pass the request before anything reads it, or pass a clone made earlier.');
  }
  if (!request.body) return '';

  const reader = request.body.getReader();
  try {
    const tooSlow = (): Error => bodyTimeout(limits);
    const body = await withTimeout(collect(reader, limits), limits.bodyTimeoutMs, tooSlow);
    // Some hosts end the stream quietly when the sender has left.
    const isCut = body.length < Number(request.headers.get('content-length'));
    if (isCut && request.signal.aborted) throw bodyAborted();
    return body;
  } finally {
    // Not `cancel()`: some hosts then destroy the socket before the refusal is sent.
    reader.releaseLock();
  }
}

async function collect(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  limits: BodyLimits,
): Promise<Buffer> {
  const blocks: Buffer[] = [];
  let eviction: Error | undefined;
  const upload = new Upload(limits, {
    onBlock: (block) => blocks.push(block),
    onEvicted(refusal) {
      eviction = refusal;
      // Fails the read that is waiting, or else the next.
      reader.releaseLock();
    },
  });

  try {
    for (let chunks = 1, length = 0; length <= limits.maxBodyBytes; chunks++) {
      const { done, value } = await reader.read();
      if (eviction) break;
      if (done) {
        upload.flush();
        return Buffer.concat(blocks, length);
      }
      upload.add(value);
      length += value.length;
      if (chunks % CHUNKS_PER_TURN === 0) await nextTurn();
    }
  } catch (cause) {
    throw eviction ?? bodyAborted(cause);
  } finally {
    upload.close();
    blocks.length = 0;
  }
  throw eviction ?? bodyTooLarge(limits);
}

/** Lets a refused sender finish, if its connection is about to be closed. */
export async function discardBody({ headers, body }: Request): Promise<void> {
  if (!asksToClose(headers.get('connection')) || !body || body.locked) return;
  const reader = body.getReader();
  await discardWhileArriving(async () => !(await reader.read()).done);
  reader.releaseLock();
}
