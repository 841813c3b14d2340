import { compareBy, type Program } from '../../db/operations.ts';
import type { ErrorCode } from '../../errors.ts';
import { checkOptions } from '../../lib/check-options.ts';
import { toDate, toMs } from '../../lib/microseconds.ts';
import { toColumn } from '../../lib/storable.ts';
import { aConsumer, nameOfConsumer, toStoredConsumer } from '../consumer-names.ts';
import type { Database } from '../database.ts';
import { countHeld, type HeldCount } from '../held/caps.ts';
import type { HeldDeliveries } from '../held/held.ts';
import type { RefusalCounter } from '../log/refusals.ts';
import type { Consumer } from '../queue/consumers.ts';
import type { Clock } from '../storage.ts';
import { consumerTable, NOBODY, STATES } from '../tables.ts';
import { arrivalsOf } from './arrivals.ts';
import { noCounts, type StateCounts } from './count.ts';
import { aTenantOrNone, type Selection } from './filter.ts';
import { countJobs, find, type Overview, overviewOf } from './find.ts';
import { overdueOf } from './overdue.ts';

export interface StatsOptions {
  /**
   * Only this tenant's events and refusals, or with `null` those without a tenant. The cost then
   * grows with the number of those events.
   */
  tenant?: string | null;
  consumer?: string;
}

export interface RefusalCount {
  code: ErrorCode;
  /** The tenant that the requests claimed, if it is known. */
  tenant: string | undefined;
  count: number;
  lastAt: Date;
}

export interface ConsumerStats {
  counts: StateCounts;
  /** How long ago the oldest waiting event arrived. */
  oldestWaitingMs: number | undefined;
  /** The longest that a subject has been due without a worker taking it, unless it is paused. 0 if none is due. */
  overdueMs: number;
  /** Whether a live worker is running one of its events now. */
  isWorking: boolean;
}

/** The sum of its consumers, and the longest of their times. */
export interface NamespaceStats extends ConsumerStats {
  /** By name. */
  consumers: Record<string, ConsumerStats>;
  lastArrivalAt: Date | undefined;
  /** Of the last day, most frequent first. */
  refusals: RefusalCount[];
  /** The refused deliveries that a recheck may let in, by tenant, the most first. */
  held: HeldCount[];
}

/** By namespace. One that has had no delivery is absent. */
export type InboxStats = Record<string, NamespaceStats>;

export type Standing = Consumer & ConsumerStats & { firstTenant: string | null };

export async function stats(
  database: Database,
  refusals: RefusalCounter,
  heldDeliveries: HeldDeliveries,
  options: StatsOptions = {},
): Promise<InboxStats> {
  checkOptions('stats()', options, { tenant: aTenantOrNone, consumer: aConsumer });
  const tenant = options.tenant && toColumn(options.tenant);
  const consumer = options.consumer && toStoredConsumer(options.consumer);
  // Refusals and turns have an empty tenant for none.
  const tenantOrEmpty = tenant === null ? '' : tenant;
  const all = { tenant, consumer, states: STATES };
  const [{ standings, arrivals }, refused, held] = await Promise.all([
    database.read(function* (now) {
      const overview = yield* overviewOf(all);
      return {
        standings: yield* standingsOf(all, overview, now),
        arrivals: yield* arrivalsOf(all, overview),
      };
    }),
    refusals.recent(tenantOrEmpty),
    heldDeliveries.flush().then(() => database.read(() => countHeld(tenantOrEmpty))),
  ]);
  const unfinished = standings.filter(({ counts }) => counts.waiting + counts.running > 0);
  const overdue = await overdueOf(database, unfinished, tenantOrEmpty);
  for (const [index, standing] of unfinished.entries()) standing.overdueMs = overdue[index] ?? 0;

  const namespaces = new Set([...standings, ...refused, ...held].map(({ namespace }) => namespace));
  const entries = [...namespaces].map((name): [string, NamespaceStats] => {
    const itsRefusals = refused
      .filter(({ namespace }) => namespace === name)
      .map(({ code, tenant, count, lastAt }) => ({
        code: code as ErrorCode,
        tenant: tenant || undefined,
        count,
        lastAt: new Date(lastAt),
      }));
    const itsHeld = held.flatMap(({ namespace, ...count }) => (namespace === name ? count : []));
    const sum = sumOf(standings.filter(({ namespace }) => namespace === name));
    const lastUs = arrivals.get(name)?.lastUs;
    const lastArrivalAt = lastUs ? toDate(lastUs) : undefined;
    return [name, { ...sum, lastArrivalAt, refusals: itsRefusals, held: itsHeld }];
  });
  return Object.fromEntries(entries);
}

/** One for each consumer of a namespace that has had an event of the selection. */
export function* standingsOf(
  all: Selection,
  { totals, held }: Overview,
  now: Clock,
): Program<Standing[]> {
  const counted = yield* countJobs(all, { totals, held });
  const namespaces = [...new Set(counted.map(({ namespace }) => namespace))];
  const known = yield* consumerTable.select({
    where: { namespace: namespaces, consumer: all.consumer, isRemoved: false },
  });
  const distinct = new Map(
    [...counted, ...known].map((row) => [`${row.consumer} ${row.namespace}`, row]),
  );

  const standings: Standing[] = [];
  for (const { namespace, consumer } of distinct.values()) {
    const within = <Row extends Consumer>(rows: Row[]): Row[] =>
      rows.filter((row) => row.namespace === namespace && row.consumer === consumer);
    const [own, selection, counts] = [
      { totals: within(totals), held: within(held) },
      { ...all, consumer },
      noCounts(),
    ];
    for (const { state, count } of within(counted)) counts[state] += count;
    const [first] =
      counts.waiting > 0
        ? yield* find({ ...selection, states: ['waiting'] }, { limit: 1 }, own)
        : [];
    standings.push({
      namespace,
      // The totals remember a consumer that has been removed.
      consumer: within(known).length > 0 || Object.values(counts).some(Boolean) ? consumer : NOBODY,
      counts,
      oldestWaitingMs: first && Math.max(0, Date.now() - toMs(first.receivedUs)),
      firstTenant: first?.tenant ?? null,
      overdueMs: 0,
      isWorking: counts.waiting + counts.running > 0 && own.held.some(({ dueUs }) => dueUs > now()),
    });
  }
  return standings;
}

function sumOf(standings: Standing[]): Omit<NamespaceStats, 'lastArrivalAt' | 'refusals' | 'held'> {
  const counts = noCounts();
  for (const each of standings) for (const state of STATES) counts[state] += each.counts[state];
  const waits = standings.flatMap(({ oldestWaitingMs }) => oldestWaitingMs ?? []);
  const consumers = standings
    .filter(({ consumer }) => consumer !== NOBODY)
    .sort(compareBy(['consumer']))
    .map(({ namespace: _namespace, firstTenant: _firstTenant, consumer, ...own }) => [
      nameOfConsumer(consumer),
      own,
    ]);
  return {
    counts,
    oldestWaitingMs: waits.length > 0 ? Math.max(...waits) : undefined,
    overdueMs: Math.max(0, ...standings.map(({ overdueMs }) => overdueMs)),
    isWorking: standings.some(({ isWorking }) => isWorking),
    consumers: Object.fromEntries(consumers),
  };
}
