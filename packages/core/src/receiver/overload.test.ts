import { expect, onTestFinished, test, vi } from 'vitest';
import { delivery, receiverWith, SECRET } from '../../test/acme.ts';
import { HookonceError, memoryStore } from '../index.ts';

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const event = (id) => delivery({ id: `${id}`, type: 'a' });
const succeed = () => {};
const OVERLOADED = { status: 503, headers: { 'retry-after': '30' }, body: '{"code":"overloaded"}' };

/** A store that serves its calls in order, one in each `callMs`, and never drops one. */
function slowStore(callMs) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
  const real = memoryStore();
  let freeAt = 0;
  const slow =
    (method) =>
    (...args) => {
      freeAt = Math.max(freeAt, performance.now()) + callMs;
      const waitMs = freeAt - performance.now();
      return new Promise((resolve) => setTimeout(() => resolve(real[method](...args)), waitMs));
    };
  return Object.fromEntries(Object.keys(real).map((method) => [method, vi.fn(slow(method))]));
}

test.each([2.5, 10])('offered %d times its capacity, a store keeps serving', async (load) => {
  const { handle } = receiverWith({ store: slowStore(2) });
  const CAPACITY = 250;
  const answers = [];
  for (let tick = 0; tick < 100; tick++) {
    for (let n = 0; n < (CAPACITY * load) / 10; n++) {
      const sentAt = performance.now();
      void handle(event(`${tick}-${n}`), succeed).then(({ status }) => {
        answers.push({ status, at: performance.now(), waitedMs: performance.now() - sentAt });
      });
    }
    await vi.advanceTimersByTimeAsync(100);
  }
  const late = answers.filter(({ at }) => at > performance.now() - 5_000);
  expect(late.filter(({ status }) => status === 200).length / 5).toBeGreaterThan(CAPACITY * 0.9);
  expect(late.filter(({ status, waitedMs }) => status === 503 && waitedMs > 1_000)).toEqual([]);

  await vi.advanceTimersByTimeAsync(2_000);
  const after = handle(event('after'), succeed);
  await vi.advanceTimersByTimeAsync(10);
  expect((await after).status).toBe(200);
});

test('a store that hangs is sent few calls, and a claim that was given up is never sent', async () => {
  const store = slowStore(100_000);
  const { handle } = receiverWith({ store });
  const answers = [];
  for (let second = 0; second < 20; second++) {
    answers.push(...times(200, (n) => handle(event(`${second}-${n}`), succeed)));
    await vi.advanceTimersByTimeAsync(1_000);
  }
  await vi.advanceTimersByTimeAsync(3_000);
  expect(new Set((await Promise.all(answers)).map(({ status }) => status))).toEqual(new Set([503]));
  expect(store.claim.mock.calls.length).toBeLessThan(200);
});

test('finished work is recorded before the claims that are waiting', async () => {
  const store = slowStore(1);
  const { handle } = receiverWith({ store });
  times(300, (n) => handle(event(n), succeed));
  await vi.advanceTimersByTimeAsync(1_000);
  const lastClaim = store.claim.mock.invocationCallOrder.at(-1);
  const before = store.complete.mock.invocationCallOrder.filter((order) => order < lastClaim);
  expect(before.length).toBeGreaterThan(150);
});

test.each(['handler', 'lookup'])('past maxInFlight, a slow %s means 503', async (slow) => {
  let finish = (_secret) => {};
  const waiting = new Promise((resolve) => {
    finish = resolve;
  });
  const secret = slow === 'lookup' ? () => waiting : SECRET;
  const { handle } = receiverWith({ maxInFlight: 2, secret });
  const [first, second, third] = times(3, (n) => handle(event(n), () => waiting));
  expect(await third).toMatchObject(OVERLOADED);
  finish(SECRET);
  expect([(await first).status, (await second).status]).toEqual([200, 200]);
  expect((await handle(event(2), succeed)).status).toBe(200);
});

test('once a handler is refused as overloaded, new events cost no claim for a second', async () => {
  const store = slowStore(0);
  const { handle } = receiverWith({ store });
  times(150, (n) => handle(event(n), () => new Promise(() => {})));
  const refused = handle(event('a'), () => Promise.reject(new HookonceError('overloaded', '')));
  await vi.advanceTimersByTimeAsync(100);
  expect(await refused).toMatchObject(OVERLOADED);
  expect(await handle(event('b'), succeed)).toMatchObject(OVERLOADED);
  expect(store.claim).toHaveBeenCalledTimes(151);

  await vi.advanceTimersByTimeAsync(1_000);
  const later = handle(event('b'), succeed);
  await vi.advanceTimersByTimeAsync(100);
  expect((await later).status).toBe(200);
});
