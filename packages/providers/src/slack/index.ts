import { bodyHmac, defineProvider, type OpenEvents, type Provider } from '@hookonce/core';
import { derivedId, firstOf } from '../shared/derived-id.ts';
import { samples } from './samples.ts';

const eventId = firstOf('event_id');
// This notice has an envelope of its own, without an id.
const rateLimitId = derivedId(['type', 'minute_rate_limited', 'team_id', 'api_app_id']);

/**
 * For the Events API. `Events` maps each inner `event.type` to the whole envelope.
 *
 * @example
 * webhook({ provider: slack(), secret: process.env.SLACK_SIGNING_SECRET })
 */
export function slack<Events extends object = OpenEvents>(): Provider<NoInfer<Events>> {
  return defineProvider({
    name: 'slack',
    scheme: bodyHmac({
      header: 'X-Slack-Signature',
      prefix: 'v0=',
      timestampHeader: 'X-Slack-Request-Timestamp',
      signedPrefix: (timestamp) => `v0:${timestamp}:`,
    }),
    id: (payload) => eventId(payload) ?? rateLimitId(payload),
    type: firstOf('event.type', 'type'),
    occurredAt: firstOf('event_time', 'minute_rate_limited'),
    handshake: ({ type, challenge }) => (type === 'url_verification' ? { challenge } : undefined),
    answerTimeoutMs: 3_000,
    retries: { when: 'always', detail: '3 times in about 6 minutes' },
    samples,
  });
}
