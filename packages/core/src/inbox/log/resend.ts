import type { Program } from '../../db/operations.ts';
import { refsOf } from '../admin/scan.ts';
import { isDamaged } from '../encryption/unreadable.ts';
import { type Locked, labeller, queueAgain, withJobs } from '../queue/jobs.ts';
import { laneIdOf, TIER, wakeLanes } from '../queue/lanes.ts';
import { dropMarkersOfEmpty } from '../queue/markers.ts';
import type { Arrival, Clock, LoadedEvent, NewEvent } from '../storage.ts';
import { copyTable, type DeliveryId, type JobRow, jobTable, logTable } from '../tables.ts';
import { isRetrying, keepDelivery, toLogRow } from './append.ts';
import { loadDeliveries, loadEvents } from './load.ts';
import { blankDeliveries } from './shared-bodies.ts';

// Some senders count their tries in the body. Each try would get a copy and fresh attempts.
const MAX_DELIVERIES_WHILE_RETRYING = 10;

/**
 * Queues again the arrival's events that have failed, and those that wait and are damaged or that
 * the sender has corrected. Resolves to their refs.
 * A new body is what runs, and the old one stays as a copy.
 */
export function* resend(arrival: Arrival, now: Clock): Program<string[]> {
  const sent = new Map(arrival.events.map((event) => [event.ref, event]));
  const known = yield* jobTable.select({
    where: { ref: [...sent.keys()] },
    columns: ['ref', 'consumer', 'state', 'attempts'],
  });
  // A look without locks, so that a plain duplicate holds up no worker.
  const wanted = refsOf(yield* toQueueAgain(arrival, sent, known));
  if (wanted.length === 0) return [];
  const newLanes = known
    .filter(({ ref }) => wanted.includes(ref))
    .map(({ ref, consumer }) => ({ ...(sent.get(ref) as NewEvent), consumer }));

  function* queueFailed({ jobs, lanes }: Locked): Program<string[]> {
    const idle = jobs.map(labeller(lanes)).filter(({ state }) => state !== 'running');
    const failed = yield* toQueueAgain(arrival, sent, idle);
    const refs = refsOf(failed);
    const kept = yield* loadWhole(refs);
    yield* correct(arrival, sent, kept);
    const asSent = ({ ref }: JobRow): Pick<JobRow, 'type' | 'lane' | 'rank'> => {
      const { type, lane, rank } = sent.get(ref) as NewEvent;
      return { type, lane, rank };
    };
    yield* queueAgain({ jobs: failed, lanes }, TIER.fresh, now, asSent);

    // Other consumers see the new body too. A running job ends in the lane that it began in.
    const others = idle
      .filter((job) => refs.includes(job.ref) && !failed.includes(job))
      .map((job) => ({ ...job, ...asSent(job), passedBy: null }));
    const waiting = new Set(others.filter(({ state }) => state === 'waiting').map(laneIdOf));
    yield* jobTable.put(others);
    yield* wakeLanes(
      lanes.filter((lane) => waiting.has(laneIdOf(lane))),
      TIER.fresh,
      now,
    );
    yield* dropMarkersOfEmpty(lanes);
    return refs;
  }
  return yield* withJobs(wanted, now, queueFailed, newLanes);
}

function* toQueueAgain<Job extends Pick<JobRow, 'ref' | 'state' | 'attempts'>>(
  arrival: Arrival,
  sent: Map<string, NewEvent>,
  jobs: Job[],
): Program<Job[]> {
  const unfinished = jobs.filter(({ state }) => state === 'failed' || state === 'waiting');
  const kept = yield* loadWhole(refsOf(unfinished));
  const damaged = new Set(refsOf(kept.filter((row) => isMendedBy(arrival, row))));
  // What needs another key may be whole, and cannot be compared. It stays as it is.
  const readable = kept.filter((row) => !row.unreadable && !row.delivery?.unreadable);
  const readableRefs = new Set(refsOf(readable));
  const retrying = new Set(refsOf(jobs.filter(isRetrying)));
  const changed = readable.filter((row) => retrying.has(row.ref) && differs(row, arrival, sent));
  const copies =
    changed.length > 0 ? yield* copyTable.select({ where: { ref: refsOf(changed) } }) : [];
  const earlier = new Map(changed.map(({ ref, deliveryId }) => [ref, new Set([deliveryId])]));
  for (const { ref, deliveryId, receivedUs } of copies) {
    if (receivedUs !== arrival.receivedUs) earlier.get(ref)?.add(deliveryId);
  }
  const isCorrected = ({ ref }: Job): boolean =>
    (earlier.get(ref)?.size ?? Infinity) < MAX_DELIVERIES_WHILE_RETRYING;
  return unfinished.filter(
    (job) =>
      damaged.has(job.ref) ||
      (job.state === 'failed' ? readableRefs.has(job.ref) : isRetrying(job) && isCorrected(job)),
  );
}

/** Those of the events that wait for a worker, which would find them damaged. */
export function* damagedAmong(ref: string[]): Program<string[]> {
  const filter = { state: 'waiting' } as const;
  const waiting = yield* jobTable.select({ where: { ref }, filter, columns: ['ref'] });
  return refsOf((yield* loadWhole(refsOf(waiting))).filter(hasDamage));
}

/** With their batches too. */
function* loadWhole(refs: string[]): Program<LoadedEvent[]> {
  const events = [...(yield* loadEvents(refs)).values()];
  const batched = events.filter(({ isBatched }) => isBatched);
  const batches = yield* loadDeliveries(batched);
  for (const event of batched) event.delivery = batches.get(event.deliveryId);
  return events;
}

const hasDamage = (row: LoadedEvent): boolean =>
  isDamaged(row) || (!row.unreadable && isDamaged(row.delivery));

/** A damaged event may point at another's delivery, which must not become its copy. */
function isMendedBy({ delivery: sent }: Arrival, row: LoadedEvent): boolean {
  if (!isDamaged(row)) return hasDamage(row);
  const { delivery } = row;
  return (
    !delivery?.unreadable && Buffer.compare(delivery?.body ?? Buffer.alloc(0), sent.body) === 0
  );
}

function differs(
  { ref, extra, isBatched, delivery }: LoadedEvent,
  arrival: Arrival,
  sent: Map<string, NewEvent>,
): boolean {
  if (extra !== sent.get(ref)?.extra) return true;
  return (
    !isBatched && Buffer.compare(delivery?.body ?? Buffer.alloc(0), arrival.delivery.body) !== 0
  );
}

function* correct(arrival: Arrival, sent: Map<string, NewEvent>, kept: LoadedEvent[]): Program {
  const corrected = kept.filter((row) => hasDamage(row) || differs(row, arrival, sent));
  const refs = corrected.map(({ ref }) => ref);
  if (refs.length === 0) return;

  const copies = yield* copyTable.select({ where: { ref: refs } });
  const copied = new Set(copies.map(({ deliveryId }) => deliveryId));
  yield* copyTable.add(
    corrected
      .filter(({ deliveryId }) => !copied.has(deliveryId as DeliveryId))
      .map(({ ref, deliveryId, receivedUs, origin }) => ({
        ref,
        deliveryId: deliveryId as DeliveryId,
        receivedUs,
        origin,
      })),
  );
  // A batch that also held a new event is kept already.
  const deliveryId =
    copies.find(({ receivedUs }) => receivedUs === arrival.receivedUs)?.deliveryId ??
    (yield* keepDelivery(arrival, [...new Set([...arrival.batch, ...refs])]));

  // As a copy, a damaged body would block searches and exports.
  const spoiled = corrected.filter((row) => isDamaged(row.delivery));
  yield* blankDeliveries(spoiled.map((row) => row.deliveryId as DeliveryId));

  // Not an update: a row that changes size can leave its old text behind in SQLite's file.
  yield* logTable.remove({ ref: refs });
  yield* logTable.add(
    corrected.map(({ ref, receivedUs, isIdPrivate }) => {
      const row = toLogRow(sent.get(ref) as NewEvent, deliveryId);
      return { ...row, receivedUs, isIdPrivate: isIdPrivate || row.isIdPrivate };
    }),
  );
}
