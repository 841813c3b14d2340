import { expect, it } from 'vitest';
import { endpoint } from '../../test/harness.ts';
import { yousign } from './index.ts';

it('knows a retry, whose count and time of sending are in unsigned headers', async () => {
  const { deliver, sign } = endpoint(yousign());
  const { headers, body } = sign();
  await deliver({ headers, body });
  const retry = { ...headers, 'x-yousign-retry': '1', 'x-yousign-issued-at': '1' };
  expect(await deliver({ headers: retry, body })).toBe('duplicate');
});

it('takes an event of another product, which has no signature request', async () => {
  const { send, events } = endpoint(yousign());
  await send({ event_id: 'e1', event_name: 'electronic_seal.done', data: {} });
  expect(events).toMatchObject([{ type: 'electronic_seal.done' }]);
  expect(events[0]).not.toHaveProperty('subject');
});
