import { bodySignature, defineProvider, type OpenEvents, type Provider } from '@hookonce/core';
import { contentId } from '../shared/content-id.ts';
import { firstOf } from '../shared/derived-id.ts';
import { samples } from './samples.ts';

const PING = 0;
const PARTS = [firstOf('application_id'), firstOf('event')];

/**
 * For webhook events, not interactions. The secret is the application's public key.
 *
 * @example
 * webhook({ provider: discord(), secret: process.env.DISCORD_PUBLIC_KEY })
 */
export function discord<Events extends object = OpenEvents>(): Provider<NoInfer<Events>> {
  return defineProvider({
    name: 'discord',
    scheme: bodySignature({
      header: 'X-Signature-Ed25519',
      timestampHeader: 'X-Signature-Timestamp',
      algorithm: 'ed25519',
      decodeKey: (text) => Buffer.from(text, 'hex'),
      encodeKey: (key) => key.toString('hex'),
    }),
    id: (payload) => contentId(PARTS.map((read) => read(payload))),
    type: 'event.type',
    occurredAt: 'event.timestamp',
    payloadHint: 'If this is an interaction, give interactions another URL.',
    handshake: ({ type }) => (type === PING ? {} : undefined),
    success: { status: 204 },
    // It does not say that a retry is signed again.
    toleranceSeconds: 24 * 60 * 60,
    answerTimeoutMs: 3_000,
    retries: { when: 'always', detail: 'for 10 minutes' },
    samples,
  });
}
