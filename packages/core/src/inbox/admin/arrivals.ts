// When each endpoint last had an event.
import type { Program } from '../../db/operations.ts';
import { groupBy } from '../../lib/group-by.ts';
import { STATES } from '../tables.ts';
import type { Selection } from './filter.ts';
import { find, type Overview } from './find.ts';

export interface Arrivals {
  lastUs: number;
  consumers: number;
}

/** By namespace. With a tenant, only those in which it has an event. */
export function* arrivalsOf(
  { tenant, consumer }: Pick<Selection, 'tenant' | 'consumer'>,
  overview: Overview,
): Program<Map<string, Arrivals>> {
  const endpoints = new Map<string, Arrivals>();
  for (const totals of groupBy(overview.totals, ({ namespace }) => namespace)) {
    const [{ namespace }] = totals;
    const consumers = new Set(totals.map((row) => row.consumer)).size;
    if (tenant === undefined) {
      const lastUs = Math.max(...totals.map(({ lastReceivedUs }) => lastReceivedUs ?? 0));
      endpoints.set(namespace, { lastUs, consumers });
      continue;
    }
    const its = { namespace, tenant, consumer, states: STATES };
    const [last] = yield* find(its, { limit: 1, isDescending: true }, { ...overview, totals });
    if (last) endpoints.set(namespace, { lastUs: last.receivedUs, consumers });
  }
  return endpoints;
}
