import { expect, test, vi } from 'vitest';
import { acme, delivery, receiverWith, SECRET } from '../../test/acme.ts';
import { createEndpoint } from '../hosts/endpoint.ts';
import { memoryStore } from '../index.ts';

const provider = acme({ split: (body) => body });
const batch = (...ids) =>
  delivery(ids.map((id) => (typeof id === 'string' ? { id, type: 'a' } : id)));

test('events run in order, a failure stops no other, and a retry runs only what failed', async () => {
  const [ran, results] = [[], []];
  const { handle } = receiverWith({ provider, onResult: ({ outcome }) => results.push(outcome) });
  const handler = async ({ id }) => ran.push(id) === 2 && Promise.reject(new Error());
  expect((await handle(batch('a', 'b', 'c', 'a'), handler)).status).toBe(500);
  expect(results).toEqual(['processed', 'handler_failed', 'processed', 'duplicate']);
  expect((await handle(batch('a', 'b', 'c'), handler)).body).toBe('{"status":"processed"}');
  expect((await handle(batch('a', 'b', 'c'), handler)).body).toBe('{"status":"duplicate"}');
  expect(ran).toEqual(['a', 'b', 'c', 'b']);
});

test('an item that is no event is refused, and the others still run', async () => {
  const { handle, verify, codes } = receiverWith({ provider });
  const handler = vi.fn();
  expect((await handle(batch(null, { type: 'a' }, 'a'), handler)).status).toBe(400);
  expect([handler.mock.calls.length, codes()]).toEqual([1, ['payload_invalid', 'payload_invalid']]);
  expect((await verify(batch('a', null))).ok).toBe(false);
  expect((await verify(batch('a', 'b'))).events).toMatchObject([{ id: 'a' }, { id: 'b' }]);
});

test.each([
  [batch(), 200],
  [delivery({ id: '1', type: 'a' }), 400],
  [batch(...Array(10_001).fill('a')), 413],
])('a batch that is empty, no list or too long runs nothing (%#)', async (request, status) => {
  const [handler, onResult] = [vi.fn(), vi.fn()];
  expect((await receiverWith({ provider, onResult }).handle(request, handler)).status).toBe(status);
  expect([handler.mock.calls.length, onResult.mock.calls.length]).toEqual([0, 1]);
});

test('a store that is down is not asked for every event', async () => {
  const store = { ...memoryStore(), claim: vi.fn(() => Promise.reject(new Error())) };
  const { handle, errors } = receiverWith({ provider, store });
  expect((await handle(batch(...'abcdefgh'), () => {})).status).toBe(503);
  expect([store.claim.mock.calls.length, errors.length]).toEqual([3, 8]);
});

test('attach mode, and an id that the whole batch would share, are refused at start-up', () => {
  expect(() => createEndpoint({ provider, secret: SECRET })).toThrow(/Pass `on` or `inbox`/);
  expect(() => acme({ split: (body) => body, id: { header: 'Id' } })).toThrow(
    /an `id` in each payload/,
  );
});

test('a provider cannot shape a success into anything but a 2xx, or run without one', async () => {
  expect(() => acme({ success: { status: 302 } })).toThrow(/`success`/);
  const handler = vi.fn();
  const { handle } = receiverWith({ provider: acme({ success: () => ({ status: 410 }) }) });
  expect([(await handle(delivery(), handler)).status, handler.mock.calls]).toEqual([500, []]);
});
