import { bodyHmac, defineProvider, type OpenEvents, type Provider } from '@hookonce/core';
import { samples } from './samples.ts';

/**
 * `Events` maps topics, such as `orders/create`, to payloads. The secret is the app's client secret.
 *
 * @example
 * webhook({ provider: shopify(), secret: process.env.SHOPIFY_CLIENT_SECRET })
 */
export function shopify<Events extends object = OpenEvents>(): Provider<NoInfer<Events>> {
  return defineProvider({
    name: 'shopify',
    scheme: bodyHmac({ header: 'X-Shopify-Hmac-Sha256', encoding: 'base64' }),
    id: { header: 'X-Shopify-Webhook-Id' },
    type: { header: 'X-Shopify-Topic' },
    occurredAt: { header: 'X-Shopify-Triggered-At' },
    // The numeric `id` can be too large for a JavaScript number.
    subject: 'admin_graphql_api_id',
    answerTimeoutMs: 5_000,
    retries: { when: 'always', detail: '8 times in 4 hours, and then deletes the subscription' },
    samples,
  });
}
