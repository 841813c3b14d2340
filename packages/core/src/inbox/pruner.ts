import { nextTurn } from '../lib/next-turn.ts';
import { PRUNE_BATCH } from '../store/prune-schedule.ts';
import type { EventState, InboxStorage } from './storage.ts';

const FINISHED: readonly EventState[] = ['done', 'ignored', 'erased'];

/** Deletes finished events that are past their retention, until none is left or `mustStop`. */
export async function prune(
  storage: InboxStorage<unknown>,
  namespaces: readonly string[],
  retentionMs: number,
  mustStop: () => boolean,
): Promise<void> {
  // Nothing is older than the epoch, and a database cannot count back from `Infinity`.
  if (retentionMs > Date.now()) return;
  for (const namespace of [...namespaces]) {
    while ((await storage.prune(namespace, FINISHED, retentionMs, PRUNE_BATCH)) === PRUNE_BATCH) {
      await nextTurn();
      if (mustStop()) return;
    }
  }
}
