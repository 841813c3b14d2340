import Stripe from 'stripe';
import { expect, it } from 'vitest';
import { endpoint, NOW, SECRET } from '../../test/harness.ts';
import { stripe } from './index.ts';

const sdk = new Stripe('sk_test_unused');
const PING = 'v2.core.event_destination.ping';

function signedBySdk(event) {
  const body = JSON.stringify(event, null, 2);
  const header = sdk.webhooks.generateTestHeaderString({
    payload: body,
    secret: SECRET,
    timestamp: NOW,
  });
  return { headers: { 'Stripe-Signature': header }, body };
}

it("accepts the SDK's signature, beside the v0 that test mode adds", async () => {
  const { headers, body } = signedBySdk({ id: 'evt_1', type: 'invoice.paid', note: 'Año 🖋' });
  headers['Stripe-Signature'] += `,v0=${'0'.repeat(64)}`;
  expect(await endpoint(stripe()).deliver({ headers, body })).toBe('processed');
});

it.each([
  ['invoice.paid', (...given) => sdk.webhooks.constructEvent(...given)],
  [PING, (...given) => sdk.parseEventNotification(...given)],
])('signs a sample of %s that the SDK accepts', (type, parse) => {
  const { headers, body } = endpoint(stripe()).sign({ type, id: 'evt_1', timestamp: undefined });
  expect(parse(body, headers['stripe-signature'], SECRET)).toMatchObject({ id: 'evt_1', type });
});

it('reads the time and subject of a thin event', async () => {
  const { deliver, events } = endpoint(stripe());
  const created = '2026-09-21T14:13:20.123Z';
  const type = 'v1.billing.meter.error_report_triggered';
  await deliver(signedBySdk({ id: 'evt_1', type, created, related_object: { id: 'mtr_1' } }));
  expect(events).toMatchObject([{ type, occurredAt: created, subject: 'mtr_1' }]);
});

it('knows a retry although `pending_webhooks` has changed the body', async () => {
  const { send } = endpoint(stripe());
  await send({ id: 'evt_1', type: 'invoice.paid', pending_webhooks: 2 });
  expect(await send({ id: 'evt_1', type: 'invoice.paid', pending_webhooks: 1 })).toBe('duplicate');
});

it('answers a ping that has no handler', async () => {
  const { send } = endpoint(stripe(), { unhandled: 'retry', on: { other: () => {} } });
  expect(await send({ id: 'evt_1', type: PING })).toBe('ignored');
});
