import { randomUUID } from 'node:crypto';
import { HookonceError } from '../errors.ts';
import { type EventOrKey, faultOfKey, keyOf } from '../event/key.ts';
import { GuardedStore } from '../run/guarded-store.ts';
import type { Settings } from './settings.ts';

/** `forgetters` remove the records that handlers keep beside the store's. */
export function createForget(
  settings: Settings,
  forgetters: readonly ((key: string) => Promise<void>)[],
): (eventOrKey: EventOrKey) => Promise<void> {
  const store = new GuardedStore(settings);

  // A store has no call that only reads.
  async function isInStore(key: string): Promise<boolean> {
    const token = randomUUID();
    const claim = await store.claim(key, token);
    if (claim instanceof HookonceError) throw claim;
    if (claim === 'claimed') await store.release(key, token);
    return claim !== 'claimed';
  }

  return async (eventOrKey) => {
    const key = keyOf(eventOrKey);
    const fault = faultOfKey(key, settings);
    // It can still be a real key: of another endpoint on this store, or from before a change.
    if (fault && !(await isInStore(key))) {
      throw new TypeError(
        `Hookonce: no event has the key ${key}. This endpoint's keys ${fault}. To learn a key, ` +
          'redeliver the event and read `key` in `onResult`, or pass its request to `verify()`.',
      );
    }
    // The store goes last: until then a replay is answered as the duplicate that it still is.
    for (const forget of forgetters) await forget(key);
    await store.forget(key);
  };
}
