import { expect, test, vi } from 'vitest';
import { delivery, receiverWith } from '../../test/acme.ts';
import { HookonceError, memoryStore } from '../index.ts';

const down = () => Promise.reject(new Error('down'));
const succeed = () => {};

function setUp(overrides) {
  const real = memoryStore();
  const store = { ...real, ...overrides(real) };
  return { ...receiverWith({ store, storeTimeoutMs: 20 }), real };
}

test('a claim that landed but was never confirmed is released', async () => {
  const { handle, real } = setUp((store) => ({
    claim: (...args) => new Promise(() => store.claim(...args)),
  }));
  expect((await handle(delivery(), succeed)).status).toBe(503);
  expect(real.claim('acme::1', 'next', 1000)).toBe('claimed');
});

test('a claim that lands after its time limit is released', async () => {
  let land = () => {};
  const { handle, real } = setUp((store) => ({
    claim: (...args) =>
      new Promise((resolve) => {
        land = () => resolve(store.claim(...args));
      }),
  }));
  expect((await handle(delivery(), succeed)).status).toBe(503);
  land();
  await expect.poll(() => real.claim('acme::1', 'next', 1000)).toBe('claimed');
});

test.each([true, undefined, 'OK'])('a claim result of %j runs nothing', async (result) => {
  const { handle, errors } = setUp(() => ({ claim: () => result }));
  expect((await handle(delivery(), succeed)).status).toBe(503);
  expect(errors[0].cause.message).toContain("must return 'claimed'");
});

test('recording success is retried', async () => {
  const { handle, codes } = setUp((store) => ({
    complete: vi.fn(store.complete).mockImplementationOnce(down),
  }));
  await handle(delivery(), succeed);
  expect((await handle(delivery(), succeed)).body).toContain('duplicate');
  expect(codes()).toEqual([]);
});

test('success that cannot be recorded is still answered 200, and reported', async () => {
  const { handle, errors } = setUp(() => ({ complete: down }));
  expect((await handle(delivery(), succeed)).status).toBe(200);
  expect(errors).toMatchObject([{ code: 'store_unavailable', key: 'acme::1' }]);
});

test("a failed release does not hide the handler's failure", async () => {
  const { handle, codes } = setUp(() => ({ release: down }));
  expect((await handle(delivery(), down)).status).toBe(500);
  expect(codes()).toEqual(['store_unavailable', 'handler_failed']);
});

test.each([
  ['queue_unavailable', 503],
  ['signature_mismatch', 500],
])('a handler that throws %s is answered %i', async (code, status) => {
  const handler = () => Promise.reject(new HookonceError(code, 'from the handler'));
  expect((await receiverWith().handle(delivery(), handler)).status).toBe(status);
});
