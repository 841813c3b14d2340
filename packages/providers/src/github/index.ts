import { bodyHmac, defineProvider, type OpenEvents, type Provider } from '@hookonce/core';
import { samples } from './samples.ts';

const FORM_START = 'payload=';

/**
 * `Events` maps event names to payloads, as `EventPayloadMap` of `@octokit/webhooks-types` does.
 *
 * @example
 * webhook({ provider: github<EventPayloadMap>(), secret: process.env.GITHUB_WEBHOOK_SECRET })
 */
export function github<Events extends object = OpenEvents>(): Provider<NoInfer<Events>> {
  return defineProvider({
    name: 'github',
    scheme: bodyHmac({ header: 'X-Hub-Signature-256', prefix: 'sha256=' }),
    id: { header: 'X-GitHub-Delivery' },
    type: { header: 'X-GitHub-Event' },
    format: { unwrap: readFormPayload },
    pingType: 'ping',
    maxBodyBytes: 25 * 1024 * 1024,
    answerTimeoutMs: 10_000,
    retries: { when: 'never', detail: 'you can redeliver by hand' },
    samples,
  });
}

// The signed body says which of GitHub's two encodings it is in. `Content-Type` is not signed.
function readFormPayload(body: Buffer): string | undefined {
  if (body.toString('latin1', 0, FORM_START.length) !== FORM_START) return undefined;
  return new URLSearchParams(body.toString()).get('payload') ?? undefined;
}
