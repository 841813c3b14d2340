import { setTimeout as sleep } from 'node:timers/promises';
import { CallGuard } from '../db/call-guard.ts';
import { HookonceError } from '../errors.ts';
import { isThenable, type MaybePromise } from '../lib/promises.ts';
import type { ClaimResult, Store, StoreCall } from '../store/store.ts';

export interface StoreSettings {
  store: Store;
  leaseMs: number;
  retentionMs: number;
  storeTimeoutMs: number;
}

const COMPLETE_RETRY_DELAYS_MS = [50, 250];
const CLAIM_RESULTS: readonly unknown[] = ['claimed', 'in_flight', 'done'] satisfies ClaimResult[];

/** The user's store, with bounds on its calls and `store_unavailable` for each failure. */
export class GuardedStore {
  readonly #settings: StoreSettings;
  readonly #guard: CallGuard;
  readonly #call: StoreCall;

  constructor(settings: StoreSettings) {
    const { store, storeTimeoutMs } = settings;
    this.#settings = settings;
    this.#guard = new CallGuard(storeTimeoutMs, store.reconnect?.bind(store));
    this.#call = { timeoutMs: storeTimeoutMs };
  }

  refusalIfOverloaded(): HookonceError | undefined {
    return this.#guard.isOverloaded ? storeOverloaded() : undefined;
  }

  async claim(key: string, token: string): Promise<ClaimResult | HookonceError> {
    const admitted = this.#guard.admit();
    if (admitted !== true && !(await admitted)) return storeOverloaded();

    const { store, leaseMs } = this.#settings;
    let pending: MaybePromise<ClaimResult> | undefined;
    try {
      const answer = this.#guard.callAdmitted(() => {
        pending = store.claim(key, token, leaseMs, this.#call);
        return pending;
      });
      const result = isThenable(answer) ? await answer : answer;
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
        const pending = this.#guard.call(() => store.complete(key, retentionMs, this.#call));
        if (isThenable(pending)) await pending;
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
    return this.#try('renew a lease', key, () => store.renew(key, token, leaseMs, this.#call));
  }

  release(key: string, token: string): Promise<void> {
    const task = 'release a claim, so retries wait for its lease to end';
    return this.#try(task, key, () => this.#settings.store.release(key, token, this.#call));
  }

  forget(key: string): Promise<void> {
    return this.#try('forget the event', key, () => this.#settings.store.forget(key, this.#call));
  }

  // A claim that we gave up on may have landed already, or may land yet. No slot is taken for
  // this, so that new claims need not wait behind it once the store is back.
  #takeBack(key: string, token: string, pending: PromiseLike<unknown>): void {
    const release = async (): Promise<void> => this.#settings.store.release(key, token, this.#call);
    release().catch(() => {});
    Promise.resolve(pending)
      .then((result) => (result === 'claimed' ? release() : undefined))
      .catch(() => {});
  }

  async #try<T>(task: string, key: string, call: () => MaybePromise<T>): Promise<T> {
    try {
      return await this.#guard.call(call);
    } catch (cause) {
      throw unavailable(task, key, cause);
    }
  }
}

export function storeOverloaded(): HookonceError {
  return new HookonceError(
    'overloaded',
    'Deliveries arrive faster than the database answers, so this one was not sent to it. The ' +
      'sender will retry. If this lasts, check the database.',
  );
}

function unavailable(task: string, key: string | undefined, cause: unknown): HookonceError {
  return new HookonceError(
    'store_unavailable',
    `The store failed to ${task}. Check its connection, or raise \`storeTimeoutMs\` if it is slow.`,
    { cause, key },
  );
}
