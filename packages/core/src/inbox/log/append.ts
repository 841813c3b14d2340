import type { Program } from '../../db/operations.ts';
import { freshState } from '../queue/jobs.ts';
import { lockLanes, wakeLanes } from '../queue/lanes.ts';
import { addTotals, counted } from '../queue/totals.ts';
import type { Appended, Arrival, Clock, NewEvent } from '../storage.ts';
import {
  consumerTable,
  copyTable,
  DEFAULT_CONSUMER,
  type DeliveryId,
  deliveryTable,
  type JobRow,
  jobTable,
  type LogRow,
  logTable,
} from '../tables.ts';
import { isSignedOrigin } from './origin.ts';

/** Adds the events that are new, with their deliveries and a job for each consumer. */
export function* append(arrivals: Arrival[], now: Clock): Program<Appended> {
  const refs = arrivals.flatMap(({ events }) => events.map(({ ref }) => ref));
  const known = yield* jobTable.select({
    where: { ref: refs },
    columns: ['ref', 'state', 'attempts'],
  });
  const knownRefs = new Set(known.map(({ ref }) => ref));

  const namespaces = new Set(
    arrivals.flatMap(({ events }) => events.map((event) => event.namespace)),
  );
  const present = yield* consumerTable.total({
    where: { namespace: [...namespaces], isRemoved: false },
    by: ['namespace', 'consumer'],
  });

  const rows: LogRow[] = [];
  const jobs: JobRow[] = [];
  const tiers = new Map<string, number>();
  for (const arrival of arrivals) {
    const events = arrival.events.filter(({ ref }) => !knownRefs.has(ref));
    if (events.length === 0) continue;
    const deliveryId = yield* keepDelivery(arrival, arrival.batch);
    for (const event of events) {
      rows.push(toLogRow(event, deliveryId));
      tiers.set(event.ref, event.tier);
      const consumers = present.filter(({ namespace }) => namespace === event.namespace);
      for (const { consumer } of consumers) jobs.push(toJob(event, consumer, now()));
      if (consumers.length === 0) jobs.push(toJob(event, DEFAULT_CONSUMER, now()));
    }
  }
  yield* logTable.add(rows);
  yield* jobTable.add(jobs);
  for (const tier of new Set(tiers.values())) {
    const joining = jobs.filter(({ ref }) => tiers.get(ref) === tier);
    yield* wakeLanes(yield* lockLanes(joining, tier, now), tier, now);
  }
  yield* addTotals(jobs.map((job) => counted(job, 1, job.receivedUs)));
  const repeated = yield* logTable.select({
    where: { ref: [...knownRefs] },
    columns: ['ref', 'origin'],
  });
  return {
    unsigned: repeated.filter(({ origin }) => !isSignedOrigin(origin)).map(({ ref }) => ref),
    added: rows.map(({ ref }) => ref),
    failed: known.filter((job) => job.state === 'failed' || isRetrying(job)).map(({ ref }) => ref),
  };
}

/** Whether an attempt has failed, and another is to come. */
export const isRetrying = ({ state, attempts }: Pick<JobRow, 'state' | 'attempts'>): boolean =>
  state === 'waiting' && attempts > 0;

/** `refs` are the events that get a row in `copies`. */
export function* keepDelivery(
  { delivery, receivedUs, events }: Arrival,
  refs: string[],
): Program<DeliveryId> {
  const [kept] = yield* deliveryTable.add([delivery], ['id']);
  const deliveryId = kept?.id as DeliveryId;
  const origin = events[0]?.origin ?? null;
  yield* copyTable.add(refs.map((ref) => ({ ref, deliveryId, receivedUs, origin })));
  return deliveryId;
}

export function toLogRow(event: NewEvent, deliveryId: DeliveryId): LogRow {
  const { lane: _lane, rank: _rank, tier: _tier, turn: _turn, ...logged } = event;
  return { ...logged, deliveryId };
}

function toJob(event: NewEvent, consumer: string, changedUs: number): JobRow {
  const { ref, namespace, tenant, type, receivedUs, lane, rank } = event;
  return {
    ref,
    consumer,
    namespace,
    tenant,
    type,
    receivedUs,
    lane,
    rank,
    state: 'waiting',
    attempts: 0,
    ...freshState(changedUs),
  };
}
