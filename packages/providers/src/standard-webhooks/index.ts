import { defineProvider, type OpenEvents, type Provider } from '@hookonce/core';
import { aName, checkOptions } from '@hookonce/core/toolkit';
import { samplesWithTypeAt } from './samples.ts';
import { scheme } from './scheme.ts';

export interface StandardWebhooksOptions {
  /** The dotted path of the event type in the payload. Default `'type'`. */
  typePath?: string;
}

/**
 * For any sender that follows Standard Webhooks, under `webhook-*` or Svix's `svix-*` headers.
 *
 * @example
 * webhook({ provider: standardWebhooks(), secret: process.env.WEBHOOK_SECRET })
 */
export function standardWebhooks<Events extends object = OpenEvents>(
  options: StandardWebhooksOptions = {},
): Provider<NoInfer<Events>> {
  checkOptions('standardWebhooks()', options, { typePath: aName });
  const { typePath = 'type' } = options;
  return defineProvider({
    name: 'standard-webhooks',
    scheme,
    type: typePath,
    // The specification only recommends a type. Whoever names its place expects one.
    allowMissingType: options.typePath === undefined,
    occurredAt: 'timestamp',
    samples: samplesWithTypeAt(typePath),
  });
}
