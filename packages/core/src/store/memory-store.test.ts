import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { storeConformance } from '../testing.ts';
import { memoryStore } from './memory-store.ts';

function useFakeTimers() {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
}

describe('conformance', () => {
  for (const { name, run } of storeConformance(memoryStore, { resentClaims: true }))
    test(name, run);

  test.each([
    [
      'release ignores the token',
      (store) => ({ release: (key) => ['a', 'b'].map((token) => store.release(key, token)) }),
    ],
    [
      'renew only shortens a lease',
      (store) => ({ renew: (key, token, ms) => store.renew(key, token, Math.min(ms, 40)) }),
    ],
    ['complete does nothing', () => ({ complete() {} })],
    [
      'keys lose their case',
      (store) => ({ claim: (k, t, l) => store.claim(k.toLowerCase(), t, l) }),
    ],
  ])('the suite catches a store in which %s', async (_, fault) => {
    const faulty = (store = memoryStore()) => ({ ...store, ...fault(store) });
    const results = await Promise.allSettled(storeConformance(faulty).map(({ run }) => run()));
    expect(results.map(({ status }) => status)).toContain('rejected');
  });
});

test('when full it drops the oldest finished records, and says so once', () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  const store = memoryStore({ maxEntries: 3 });
  store.claim('live', 't', 60_000);
  for (const key of ['a', 'b', 'c', 'd']) store.complete(key, 60_000);
  const states = ['live', 'c', 'd', 'b'].map((key) => store.claim(key, 'u', 60_000));
  expect(states).toEqual(['in_flight', 'done', 'done', 'claimed']);
  expect(warn).toHaveBeenCalledOnce();
});

test('full of live claims it is unavailable, until one lapses', () => {
  useFakeTimers();
  const store = memoryStore({ maxEntries: 2 });
  store.claim('long', 't', 9000);
  store.claim('short', 't', 1000);
  expect(() => store.claim('next', 't', 1000)).toThrow('maxEntries');
  vi.advanceTimersByTime(1000);
  expect(store.claim('next', 't', 1000)).toBe('claimed');
  expect(store.claim('long', 'u', 1000)).toBe('in_flight');
  expect(vi.getTimerCount()).toBe(0);
});

test('dropping an expired record is not worth a warning', () => {
  useFakeTimers();
  const warn = vi.spyOn(process, 'emitWarning');
  const store = memoryStore({ maxEntries: 1 });
  store.complete('a', 1000);
  vi.advanceTimersByTime(1000);
  expect(store.claim('b', 't', 1000)).toBe('claimed');
  expect(warn).not.toHaveBeenCalled();
});

test('any interleaving of calls agrees with a plain model', () => {
  useFakeTimers();
  const call = fc.record({
    method: fc.constantFrom('claim', 'claim', 'renew', 'complete', 'release', 'forget'),
    key: fc.constantFrom('a', 'b'),
    token: fc.constantFrom('x', 'y'),
    waitMs: fc.constantFrom(0, 0, 5, 10),
  });
  const agrees = (calls) => {
    const store = memoryStore({ maxEntries: 2 });
    const model = new Map();
    for (const { method, key, token, waitMs } of calls) {
      vi.advanceTimersByTime(waitMs);
      if (model.get(key)?.until <= Date.now()) model.delete(key);
      const holder = model.get(key)?.holder;
      const hold = (by, ms) => model.set(key, { holder: by, until: Date.now() + ms });

      if (method === 'claim') {
        const isFree = !holder || holder === token;
        const taken = holder === 'done' ? 'done' : 'in_flight';
        expect(store.claim(key, token, 10)).toBe(isFree ? 'claimed' : taken);
        if (isFree) hold(token, 10);
      } else if (method === 'renew') {
        expect(store.renew(key, token, 10)).toBe(holder === token);
        if (holder === token) hold(token, 10);
      } else if (method === 'complete') {
        store.complete(key, 25);
        hold('done', 25);
      } else {
        store[method](key, token);
        if (holder === (method === 'forget' ? 'done' : token)) model.delete(key);
      }
    }
  };
  fc.assert(fc.property(fc.array(call, { size: 'medium' }), agrees), { seed: 11, numRuns: 200 });
});
