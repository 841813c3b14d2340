import '@shopify/shopify-api/adapters/web-api';
import { ApiVersion, LogSeverity, shopifyApi } from '@shopify/shopify-api';
import { createSHA256HMAC } from '@shopify/shopify-api/runtime';
import { expect, it } from 'vitest';
import { endpoint, SECRET } from '../../test/harness.ts';
import { shopify } from './index.ts';

async function signedBySdk(body) {
  const headers = {
    'X-Shopify-Hmac-Sha256': await createSHA256HMAC(SECRET, body),
    'X-Shopify-Webhook-Id': 's1',
    'X-Shopify-Topic': 'orders/create',
  };
  return { headers, body };
}

it('signs a sample that the SDK accepts', async () => {
  const { webhooks } = shopifyApi({
    apiKey: 'unused',
    apiSecretKey: SECRET,
    apiVersion: ApiVersion.January26,
    hostName: 'example.com',
    isEmbeddedApp: false,
    logger: { level: LogSeverity.Error },
  });
  const { headers, body } = endpoint(shopify()).sign({ id: 's1' });
  const rawRequest = new Request('https://example.com/hooks', { method: 'POST', headers });
  const result = await webhooks.validate({ rawBody: body, rawRequest });
  expect(result).toMatchObject({ valid: true, topic: 'ORDERS_CREATE', webhookId: 's1' });
});

it('keeps apart two orders whose ids round to one JavaScript number', async () => {
  const { deliver, events } = endpoint(shopify());
  const ids = ['900719925474099301', '900719925474099302'];
  for (const id of ids) {
    const body = `{"id":${id},"admin_graphql_api_id":"gid:\\/\\/shopify\\/Order\\/${id}"}`;
    await deliver(await signedBySdk(body));
  }
  expect(events.map(({ subject }) => subject)).toEqual(
    ids.map((id) => `gid://shopify/Order/${id}`),
  );
});

it('takes a payload that has no id of its own', async () => {
  const delivery = await signedBySdk('{"shop_domain":"example.myshopify.com"}');
  expect(await endpoint(shopify()).deliver(delivery)).toBe('processed');
});
