// The operations that change all that a filter matches. They go a page at a time, oldest first.
import { checkOptions } from '../lib/check-options.ts';
import { aName, oneOf, type Rule } from '../lib/rules.ts';
import { recorded } from './actions.ts';
import { COUNT_RULES, type CountOptions, countSelected } from './count.ts';
import {
  checkStrictFilter,
  type InboxFilter,
  type Selection,
  toSelection,
  UNERASED,
} from './filter.ts';
import { matchesOf } from './search.ts';
import type { InboxStorage, Targets } from './storage.ts';

export interface ChangeOptions extends CountOptions {
  /** Who asked for it. With this the call is recorded, in `actions()` and with each event. */
  by?: string | undefined;
  /** Changes nothing, and resolves to how many events it would change. */
  dryRun?: boolean | undefined;
}

export interface ReplayOptions extends ChangeOptions {
  /** Lets the `once` steps that have finished run again. */
  resetOnce?: boolean | undefined;
}

const CHANGE_RULES: Record<keyof ChangeOptions, Rule> = {
  by: aName,
  dryRun: oneOf(true, false),
  ...COUNT_RULES,
};

const REPLAYABLE = UNERASED.filter((state) => state !== 'running');

export async function replay(
  storage: InboxStorage<unknown>,
  filter: InboxFilter,
  options: ReplayOptions,
  onQueued: () => void,
): Promise<number> {
  checkStrictFilter('replay()', filter);
  checkOptions('replay()', options, { resetOnce: oneOf(true, false), ...CHANGE_RULES });
  const { by, dryRun, resetOnce = false, signal } = options;
  const selection = toSelection(filter, REPLAYABLE);
  if (dryRun) return countReplayable(storage, selection, signal);

  return recorded(storage, { kind: 'replay', by, filter, resetOnce }, (actionId) =>
    changeAll(storage, selection, signal, (targets) =>
      storage.replay({ ...targets, actionId }, resetOnce).finally(onQueued),
    ),
  );
}

export async function erase(
  storage: InboxStorage<unknown>,
  filter: InboxFilter,
  options: ChangeOptions,
): Promise<number> {
  checkStrictFilter('erase()', filter);
  checkOptions('erase()', options, CHANGE_RULES);
  const { by, dryRun, signal } = options;
  const selection = toSelection(filter, UNERASED);
  if (dryRun) return countAll(storage, selection, signal);

  return recorded(storage, { kind: 'erase', by, filter, resetOnce: false }, async (actionId) => {
    const count = await changeAll(storage, selection, signal, (targets) =>
      storage.erase({ ...targets, actionId }),
    );
    // Even if none was erased now, so that calling again finishes an erasure whose scrub failed.
    await storage.scrub?.();
    return count;
  });
}

async function changeAll(
  storage: InboxStorage<unknown>,
  selection: Selection,
  signal: AbortSignal | undefined,
  change: (targets: Omit<Targets, 'actionId'>) => Promise<number>,
): Promise<number> {
  let count = 0;
  for await (const matches of matchesOf(storage, selection, signal)) {
    count += await change({ refs: matches.map(({ ref }) => ref), states: selection.states });
  }
  return count;
}

async function countAll(
  storage: InboxStorage<unknown>,
  selection: Selection,
  signal: AbortSignal | undefined,
): Promise<number> {
  const rows = await countSelected(storage, selection, signal);
  return rows.reduce((sum, { count }) => sum + count, 0);
}

/** A waiting event counts only if it is not due yet, and no index tells that. */
async function countReplayable(
  storage: InboxStorage<unknown>,
  selection: Selection,
  signal: AbortSignal | undefined,
): Promise<number> {
  const ended = selection.states.filter((state) => state !== 'waiting');
  let count = await countAll(storage, { ...selection, states: ended }, signal);
  if (!selection.states.includes('waiting')) return count;
  for await (const waiting of matchesOf(storage, { ...selection, states: ['waiting'] }, signal)) {
    count += waiting.filter(({ attempts, dueAt }) => attempts > 0 && dueAt > Date.now()).length;
  }
  return count;
}
