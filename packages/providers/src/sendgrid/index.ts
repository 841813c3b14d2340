import { bodySignature, defineProvider, type OpenEvents, type Provider } from '@hookonce/core';
import { eachInArray } from '../shared/batches.ts';
import { contentId } from '../shared/content-id.ts';
import { firstOf } from '../shared/derived-id.ts';
import { samples } from './samples.ts';

const eventId = firstOf('sg_event_id');

/**
 * The secret is the verification key. A delivery is a batch, so this needs `on` or `inbox`.
 *
 * @example
 * webhook({ provider: sendgrid(), secret: process.env.SENDGRID_VERIFICATION_KEY, on })
 */
export function sendgrid<Events extends object = OpenEvents>(): Provider<NoInfer<Events>> {
  return defineProvider({
    name: 'sendgrid',
    scheme: bodySignature({
      header: 'X-Twilio-Email-Event-Webhook-Signature',
      timestampHeader: 'X-Twilio-Email-Event-Webhook-Timestamp',
      algorithm: 'ecdsa-p256',
      encoding: 'base64',
    }),
    split: eachInArray,
    id: (payload) => eventId(payload) ?? contentId(payload),
    type: 'event',
    occurredAt: 'timestamp',
    subject: 'sg_message_id',
    // It does not say that a retry is signed again.
    toleranceSeconds: 3 * 24 * 60 * 60,
    retries: { when: 'always', detail: 'for 24 hours' },
    samples,
  });
}
