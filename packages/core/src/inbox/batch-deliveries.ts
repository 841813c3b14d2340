import { backgroundTimer } from '../lib/background-timer.ts';
import type { DeliveryRow, InboxStorage, LoadedEvent } from './storage.ts';

const MAX_REMEMBERED = 8;
const REMEMBER_MS = 1_000;

/**
 * Returns a function that adds its delivery to an event of a batch. It remembers the last few for a
 * moment, or each of a batch's thousands of events would load all of it again.
 */
export function batchDeliveries(
  storage: InboxStorage<unknown>,
): (row: LoadedEvent) => Promise<LoadedEvent> {
  const recent = new Map<unknown, Promise<DeliveryRow | undefined>>();

  return async (row) => {
    const id = row.deliveryId;
    if (!row.isBatched || id === null) return row;
    let loading = recent.get(id);
    if (!loading) {
      const [oldest] = recent.keys();
      if (recent.size === MAX_REMEMBERED) recent.delete(oldest);
      const forget = (): boolean => recent.delete(id);
      loading = storage.loadDelivery(id);
      recent.set(id, loading);
      loading.then(() => backgroundTimer(forget, REMEMBER_MS), forget);
    }
    return { ...row, delivery: await loading };
  };
}
