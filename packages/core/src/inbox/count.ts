import { checkOptions } from '../lib/check-options.ts';
import { aSignal, type Rule } from '../lib/rules.ts';
import { FILTER_RULES, type InboxFilter, type Selection, toSelection } from './filter.ts';
import { matchesOf } from './search.ts';
import { type CountRow, type EventState, type InboxStorage, STATES } from './storage.ts';

export type StateCounts = Record<EventState, number>;

export interface CountOptions {
  /** Stops a call that reads the events a page at a time. It then rejects with the reason. */
  signal?: AbortSignal | undefined;
}

export const COUNT_RULES: Record<keyof CountOptions, Rule> = {
  signal: aSignal,
};

export async function count(
  storage: InboxStorage<unknown>,
  filter: InboxFilter = {},
  options: CountOptions = {},
): Promise<StateCounts> {
  checkOptions('count()', filter, FILTER_RULES);
  checkOptions('count()', options, COUNT_RULES);
  return byState(await countSelected(storage, toSelection(filter), options.signal));
}

export function byState(rows: readonly Omit<CountRow, 'namespace'>[]): StateCounts {
  const counts = Object.fromEntries(STATES.map((state) => [state, 0])) as StateCounts;
  for (const { state, count } of rows) counts[state] += count;
  return counts;
}

/** Counts in the cheapest way that the selection allows: by the totals, an index or the bodies. */
export async function countSelected(
  storage: InboxStorage<unknown>,
  selection: Selection,
  signal: AbortSignal | undefined,
): Promise<Omit<CountRow, 'namespace'>[]> {
  const { equals, lanePrefix, after, before, states, text } = selection;
  if (text !== undefined) {
    const counts = byState([]);
    for await (const matches of matchesOf(storage, selection, signal)) {
      for (const { state } of matches) counts[state]++;
    }
    return states.map((state) => ({ state, count: counts[state] }));
  }
  const { namespace, ...others } = equals;
  if (lanePrefix || after || before || Object.keys(others).length > 0) {
    return storage.count(selection);
  }
  return (await storage.totals()).filter(
    (row) => states.includes(row.state) && row.namespace === (namespace ?? row.namespace),
  );
}
