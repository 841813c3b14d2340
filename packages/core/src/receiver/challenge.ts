import { HookonceError } from '../errors.ts';
import { parseJson } from '../event/payload.ts';
import type { RequestHead } from '../request/request.ts';
import type { Freshness } from '../verify/freshness.ts';
import { bytesOfKey } from '../verify/keys.ts';
import { type Answer, toAnswer } from './answer.ts';
import type { Credentials } from './credentials.ts';
import type { Settings } from './settings.ts';

/** Resolves to the provider's answer if this is a challenge. Any other request must be a POST. */
export async function answerChallenge(
  head: RequestHead,
  { provider, verifier, bodyTimeoutMs }: Settings,
  freshness: Freshness,
  lookUp: () => Promise<Credentials>,
): Promise<Answer | undefined> {
  const reply = await provider.challenge?.({
    ...head,
    keys: async () => (await lookUp()).keys.map(bytesOfKey),
    async verify() {
      const verify = verifier.checkHead(head, freshness);
      const rawBody = Buffer.alloc(0);
      await verify(
        { rawBody, parse: () => parseJson(rawBody), timeoutMs: bodyTimeoutMs },
        (await lookUp()).keys,
      );
    },
  });
  // It may echo the request, which a browser must not take for a page.
  if (reply)
    return toAnswer({
      ...reply,
      headers: { 'x-content-type-options': 'nosniff', ...reply.headers },
    });
  if (head.method !== 'POST') throw notPost();
  return undefined;
}

export function notPost(): HookonceError {
  return new HookonceError(
    'method_not_allowed',
    'Deliveries must be POST. If the provider sent this one, look for a redirect on the way here.',
  );
}
