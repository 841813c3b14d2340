import { setTimeout as sleep } from 'node:timers/promises';
import { HookonceError } from '../errors.ts';
import type { MaybePromise } from '../lib/promises.ts';
import { isThenable, withTimeout } from '../lib/promises.ts';
import type { ClaimResult, Store } from '../store/store.ts';

export interface StoreSettings {
  store: Store;
  leaseMs: number;
  retentionMs: number;
  storeTimeoutMs: number;
}

const COMPLETE_RETRY_DELAYS_MS = [50, 250];
const CLAIM_RESULTS: readonly unknown[] = ['claimed', 'in_flight', 'done'] satisfies ClaimResult[];

/** The user's store, with a time limit on each call and `store_unavailable` for each failure. */
export class GuardedStore {
  readonly #settings: StoreSettings;

  constructor(settings: StoreSettings) {
    this.#settings = settings;
  }

  async claim(key: string, token: string): Promise<ClaimResult | HookonceError> {
    const { store, leaseMs } = this.#settings;
    let pending: MaybePromise<ClaimResult> | undefined;
    try {
      pending = store.claim(key, token, leaseMs);
      const result = isThenable(pending) ? await this.#inTime(pending) : pending;
      if (CLAIM_RESULTS.includes(result)) return result;
      throw new TypeError("claim() must return 'claimed', 'in_flight' or 'done'.");
    } catch (cause) {
      if (isThenable(pending)) this.#takeBack(key, token, pending);
      return unavailable('claim the event, so it did not run', key, cause);
    }
  }

  async complete(key: string): Promise<void> {
    const { store, retentionMs } = this.#settings;
    for (let attempt = 0; ; attempt++) {
      try {
        const pending = store.complete(key, retentionMs);
        if (isThenable(pending)) await this.#inTime(pending);
        return;
      } catch (cause) {
        const delayMs = COMPLETE_RETRY_DELAYS_MS[attempt];
        if (delayMs === undefined) {
          throw unavailable('record a finished event, so a duplicate may run', key, cause);
        }
        await sleep(delayMs);
      }
    }
  }

  renew(key: string, token: string): Promise<boolean> {
    const { store, leaseMs } = this.#settings;
    return this.#call('renew a lease', key, () => store.renew(key, token, leaseMs));
  }

  release(key: string, token: string): Promise<void> {
    const task = 'release a claim, so retries wait for its lease to end';
    return this.#call(task, key, () => this.#settings.store.release(key, token));
  }

  forget(key: string): Promise<void> {
    return this.#call('forget the event', key, () => this.#settings.store.forget(key));
  }

  // A claim that we gave up on may have landed already, or may land yet.
  #takeBack(key: string, token: string, pending: PromiseLike<unknown>): void {
    const release = (): Promise<void> => this.release(key, token).catch(() => {});
    void release();
    pending.then(
      (result) => (result === 'claimed' ? release() : undefined),
      () => {},
    );
  }

  async #call<T>(task: string, key: string, call: () => MaybePromise<T>): Promise<T> {
    try {
      return await this.#inTime(Promise.resolve(call()));
    } catch (cause) {
      throw unavailable(task, key, cause);
    }
  }

  #inTime<T>(pending: PromiseLike<T>): Promise<T> {
    return withTimeout(pending, this.#settings.storeTimeoutMs);
  }
}

function unavailable(task: string, key: string, cause: unknown): HookonceError {
  return new HookonceError(
    'store_unavailable',
    `The store failed to ${task}. Check its connection, or raise \`storeTimeoutMs\` if it is slow.`,
    { cause, key },
  );
}
