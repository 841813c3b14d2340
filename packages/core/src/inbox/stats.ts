import type { ErrorCode } from '../errors.ts';
import type { RefusalCounter } from './refusals.ts';
import { arrivalOf } from './rows.ts';
import { type EventState, type InboxStorage, STATES } from './storage.ts';

export interface RefusalCount {
  code: ErrorCode;
  /** The tenant that the requests claimed, if it is known. */
  tenant: string | undefined;
  count: number;
  lastAt: Date;
}

export interface NamespaceStats {
  counts: Record<EventState, number>;
  /** How long ago the oldest waiting event arrived. */
  oldestWaitingMs: number | undefined;
  lastArrivalAt: Date | undefined;
  /** Of the last day, most frequent first. */
  refusals: RefusalCount[];
}

/** By namespace. One that has had no delivery is absent. */
export type InboxStats = Record<string, NamespaceStats>;

export async function stats(
  storage: InboxStorage<unknown>,
  refusals: RefusalCounter,
): Promise<InboxStats> {
  const [counts, refused] = await Promise.all([storage.counts(), refusals.recent()]);
  const byNamespace = new Map<string, NamespaceStats>();
  function of(namespace: string): NamespaceStats {
    const found = byNamespace.get(namespace) ?? emptyStats();
    byNamespace.set(namespace, found);
    return found;
  }

  for (const { namespace, state, count, firstReceivedUs, lastReceivedUs } of counts) {
    const found = of(namespace);
    found.counts[state] = count;
    if (firstReceivedUs !== null) {
      found.oldestWaitingMs = Math.max(0, Date.now() - arrivalOf(firstReceivedUs).getTime());
    }
    if (lastReceivedUs !== null) found.lastArrivalAt = arrivalOf(lastReceivedUs);
  }
  for (const { namespace, code, tenant, count, lastAt } of refused) {
    const refusal = { code: code as ErrorCode, tenant: tenant || undefined, count };
    of(namespace).refusals.push({ ...refusal, lastAt: new Date(lastAt) });
  }
  return Object.fromEntries(byNamespace);
}

function emptyStats(): NamespaceStats {
  const counts = Object.fromEntries(STATES.map((state) => [state, 0])) as NamespaceStats['counts'];
  return { counts, oldestWaitingMs: undefined, lastArrivalAt: undefined, refusals: [] };
}
