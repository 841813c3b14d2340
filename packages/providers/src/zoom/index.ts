import { createHmac } from 'node:crypto';
import { bodyHmac, defineProvider, type OpenEvents, type Provider } from '@hookonce/core';
import { contentId } from '../shared/content-id.ts';
import { firstOf } from '../shared/derived-id.ts';
import { samples } from './samples.ts';

const plainTokenOf = firstOf('payload.plainToken');

/**
 * The secret is the app's secret token.
 *
 * @example
 * webhook({ provider: zoom(), secret: process.env.ZOOM_SECRET_TOKEN })
 */
export function zoom<Events extends object = OpenEvents>(): Provider<NoInfer<Events>> {
  return defineProvider({
    name: 'zoom',
    scheme: bodyHmac({
      header: 'x-zm-signature',
      prefix: 'v0=',
      timestampHeader: 'x-zm-request-timestamp',
      signedPrefix: (timestamp) => `v0:${timestamp}:`,
    }),
    id: (payload) => contentId(payload),
    type: 'event',
    occurredAt: 'event_ts',
    subject: firstOf('payload.object.uuid', 'payload.object.id'),
    // A handshake is verified first. Otherwise this would sign anything for anyone.
    handshake(payload, _headers, key) {
      const plainToken = plainTokenOf(payload);
      if (payload.event !== 'endpoint.url_validation' || typeof plainToken !== 'string')
        return undefined;
      return {
        plainToken,
        encryptedToken: createHmac('sha256', key as Buffer)
          .update(plainToken)
          .digest('hex'),
      };
    },
    // It does not say that a retry is signed again.
    toleranceSeconds: 24 * 60 * 60,
    answerTimeoutMs: 3_000,
    retries: { when: 'on 5xx', detail: 'after 5, 20 and 60 minutes' },
    samples,
  });
}
