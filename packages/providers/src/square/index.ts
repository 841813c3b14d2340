import { defineProvider, type OpenEvents, type Provider } from '@hookonce/core';
import { samples } from './samples.ts';
import { scheme } from './scheme.ts';

/**
 * The secret is the subscription's signature key, and `publicUrl` its notification URL.
 *
 * @example
 * webhook({ provider: square(), secret, publicUrl: 'https://example.com/hooks/square' })
 */
export function square<Events extends object = OpenEvents>(): Provider<NoInfer<Events>> {
  return defineProvider({
    name: 'square',
    scheme,
    id: 'event_id',
    type: 'type',
    occurredAt: 'created_at',
    subject: 'data.id',
    answerTimeoutMs: 10_000,
    retries: { when: 'always', detail: '11 times in 24 hours' },
    samples,
  });
}
