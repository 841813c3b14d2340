import { defineProvider, type OpenEvents, type Provider } from '@hookonce/core';
import { eachInArray } from '../shared/batches.ts';
import { contentId } from '../shared/content-id.ts';
import { samples } from './samples.ts';
import { scheme } from './scheme.ts';

/**
 * The secret is the app's client secret. A delivery is a batch, so this needs `on` or `inbox`.
 *
 * @example
 * webhook({ provider: hubspot(), secret, publicUrl: 'https://example.com/hooks/hubspot', on })
 */
export function hubspot<Events extends object = OpenEvents>(): Provider<NoInfer<Events>> {
  return defineProvider({
    name: 'hubspot',
    scheme,
    split: eachInArray,
    // `eventId` is not unique.
    id: (payload) => contentId(payload, 'attemptNumber'),
    type: 'subscriptionType',
    occurredAt: 'occurredAt',
    subject: 'objectId',
    answerTimeoutMs: 5_000,
    retries: { when: 'always', detail: '10 times in 24 hours' },
    samples,
  });
}
