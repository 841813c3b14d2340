import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { keysIn } from '../event/key.ts';
import type { MaybePromise } from '../lib/promises.ts';
import type { Store } from '../store/store.ts';
import { DEFAULT_RETENTION_MS } from '../store/store.ts';

export interface ConformanceCase {
  name: string;
  /** Rejects with an AssertionError if the store breaks the contract. */
  run(): Promise<void>;
}

const LONG_MS = 60_000;
const SHORT_MS = 40;
const pastShort = (): Promise<void> => sleep(SHORT_MS * 2);

const CASES: Record<string, (store: Store, key: string) => Promise<void>> = {
  async 'a new key is claimed, and then in flight'(store, key) {
    assert.equal(await store.claim(key, 'a', LONG_MS), 'claimed');
    assert.equal(await store.claim(key, 'b', LONG_MS), 'in_flight');
  },
  async 'one of many concurrent claims wins, on a new key and on a lapsed one'(store, key) {
    await store.claim(`${key}-lapsed`, 'a', SHORT_MS);
    await pastShort();
    for (const contested of [key, `${key}-lapsed`]) {
      const claims = Array.from({ length: 20 }, (_, n) => store.claim(contested, `t${n}`, LONG_MS));
      const results = (await Promise.all(claims)).sort();
      assert.deepEqual(results, ['claimed', ...Array(19).fill('in_flight')]);
    }
  },
  async 'a refused claim changes neither the holder nor the lease'(store, key) {
    await store.claim(key, 'a', LONG_MS);
    await store.claim(key, 'b', SHORT_MS);
    await pastShort();
    assert.equal(await store.renew(key, 'b', LONG_MS), false);
    assert.equal(await store.renew(key, 'a', LONG_MS), true);
  },
  async 'a completed key is done, and outlives its lease'(store, key) {
    await store.claim(key, 'a', SHORT_MS);
    await store.complete(key, LONG_MS);
    await pastShort();
    assert.equal(await store.claim(key, 'b', LONG_MS), 'done');
  },
  async 'complete overrides the claim of another holder'(store, key) {
    await store.claim(key, 'a', SHORT_MS);
    await pastShort();
    assert.equal(await store.claim(key, 'b', LONG_MS), 'claimed');
    await store.complete(key, LONG_MS);
    await store.release(key, 'b');
    assert.equal(await store.claim(key, 'c', LONG_MS), 'done');
  },
  async 'complete needs no claim, and can be repeated'(store, key) {
    await store.complete(key, LONG_MS);
    await store.complete(key, LONG_MS);
    assert.equal(await store.claim(key, 'a', LONG_MS), 'done');
  },
  async 'a finished record ends with its retention'(store, key) {
    await store.complete(key, SHORT_MS);
    await pastShort();
    assert.equal(await store.claim(key, 'a', LONG_MS), 'claimed');
    assert.equal(await store.claim(key, 'b', LONG_MS), 'in_flight');
  },
  async 'a retention past the 32-bit range of milliseconds holds'(store, key) {
    await store.complete(key, DEFAULT_RETENTION_MS);
    await pastShort();
    assert.equal(await store.claim(key, 'a', LONG_MS), 'done');
  },
  async 'the holder can release a claim'(store, key) {
    await store.claim(key, 'a', LONG_MS);
    await store.release(key, 'a');
    assert.equal(await store.claim(key, 'b', LONG_MS), 'claimed');
  },
  async 'a former holder can neither release nor renew the next claim'(store, key) {
    await store.claim(key, 'a', SHORT_MS);
    await pastShort();
    assert.equal(await store.claim(key, 'b', LONG_MS), 'claimed');
    await store.release(key, 'a');
    assert.equal(await store.renew(key, 'a', LONG_MS), false);
    assert.equal(await store.claim(key, 'c', LONG_MS), 'in_flight');
  },
  async 'renew sets the end of the lease'(store, key) {
    await store.claim(key, 'a', LONG_MS);
    assert.equal(await store.renew(key, 'a', SHORT_MS), true);
    await pastShort();
    assert.equal(await store.claim(key, 'b', LONG_MS), 'claimed');
  },
  async 'renew extends a lease'(store, key) {
    // A busy machine can miss a short lease altogether, so it gets longer until one is renewed.
    let leaseMs = SHORT_MS;
    for (; ; leaseMs *= 2) {
      assert.equal(await store.claim(`${key}-${leaseMs}`, 'a', leaseMs), 'claimed');
      if (await store.renew(`${key}-${leaseMs}`, 'a', LONG_MS)) break;
      assert(leaseMs < 2_000, 'renew() refused a live claim.');
    }
    await sleep(leaseMs + SHORT_MS);
    assert.equal(await store.claim(`${key}-${leaseMs}`, 'b', LONG_MS), 'in_flight');
  },
  async 'a claim that follows a lapsed one has its own holder and its whole lease'(store, key) {
    await store.claim(key, 'a', SHORT_MS);
    await pastShort();
    assert.equal(await store.claim(key, 'b', LONG_MS), 'claimed');
    await pastShort();
    assert.equal(await store.renew(key, 'b', LONG_MS), true);
  },
  async 'complete sets the end of the retention, earlier or later than what it replaces'(
    store,
    key,
  ) {
    await store.claim(key, 'a', LONG_MS);
    await store.complete(key, SHORT_MS);
    await store.complete(`${key}-again`, SHORT_MS);
    await store.complete(`${key}-again`, LONG_MS);
    await pastShort();
    assert.equal(await store.claim(key, 'b', LONG_MS), 'claimed');
    assert.equal(await store.claim(`${key}-again`, 'b', LONG_MS), 'done');
  },
  async 'a claim leaves a finished record as it is'(store, key) {
    await store.complete(key, LONG_MS);
    await store.claim(key, 'a', SHORT_MS);
    await pastShort();
    assert.equal(await store.claim(key, 'b', LONG_MS), 'done');
  },
  async 'renew refuses an unknown key and a lapsed claim'(store, key) {
    assert.equal(await store.renew(key, 'a', LONG_MS), false);
    assert.equal(await store.claim(key, 'a', SHORT_MS), 'claimed');
    await pastShort();
    assert.equal(await store.renew(key, 'a', LONG_MS), false);
  },
  async 'renew and release leave a finished record alone'(store, key) {
    await store.claim(key, 'a', LONG_MS);
    await store.complete(key, LONG_MS);
    assert.equal(await store.renew(key, 'a', SHORT_MS), false);
    await store.release(key, 'a');
    await pastShort();
    assert.equal(await store.claim(key, 'b', LONG_MS), 'done');
  },
  async 'forget drops a finished record, and nothing else'(store, key) {
    await store.forget(key);
    await store.complete(key, LONG_MS);
    await store.forget(key);
    assert.equal(await store.claim(key, 'a', LONG_MS), 'claimed');
    await store.forget(key);
    assert.equal(await store.claim(key, 'b', LONG_MS), 'in_flight');
  },
  async 'ids of any length or content stay apart'(store, key) {
    const long = 'x'.repeat(100_000);
    const ids = ['a', 'A', 'a ', 'a\0', 'a\0b', '%', '_', "';--", '{a}', '\ud800', '\ud801'];
    const widest = key.slice(-36).padEnd(128, 'x');
    const keys = [...ids, long, `${long}y`, widest].map((id) => keysIn(widest)(widest, id));
    for (const each of keys) {
      assert.equal(await store.claim(each, 'a', LONG_MS), 'claimed');
      await store.complete(each, LONG_MS);
      assert.equal(await store.claim(each, 'b', LONG_MS), 'done');
    }
  },
};

const RESENT_CLAIM: typeof CASES = {
  async 'a claim that is sent again with its own token is still claimed'(store, key) {
    assert.equal(await store.claim(key, 'a', LONG_MS), 'claimed');
    assert.equal(await store.claim(key, 'a', LONG_MS), 'claimed');
    assert.equal(await store.claim(key, 'b', LONG_MS), 'in_flight');
    await store.complete(key, LONG_MS);
    assert.equal(await store.claim(key, 'a', LONG_MS), 'done');
  },
};

/**
 * The contract of a store, as cases for any test runner. Each case uses keys of its own, so the
 * store may be shared and need not be empty. `resentClaims` adds the case that a store needs if
 * its driver repeats a command whose reply was lost.
 *
 * @example
 * for (const { name, run } of storeConformance(() => myStore(client))) test(name, run);
 */
export function storeConformance(
  createStore: () => MaybePromise<Store>,
  { resentClaims = false }: { resentClaims?: boolean } = {},
): ConformanceCase[] {
  return Object.entries({ ...CASES, ...(resentClaims && RESENT_CLAIM) }).map(([name, check]) => ({
    name,
    run: async () => check(await createStore(), keysIn('conformance')(undefined, randomUUID())),
  }));
}
