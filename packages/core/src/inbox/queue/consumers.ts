// A namespace's consumers. Each new event gets a job for every one of them, or for the default
// consumer while there is none. A sweep brings the events that were there before in line.
import type { Program } from '../../db/operations.ts';
import { find, type Position } from '../admin/find.ts';
import { refsOf } from '../admin/scan.ts';
import type { Clock, InboxStorage } from '../storage.ts';
import {
  type ConsumerRow,
  consumerTable,
  DEFAULT_CONSUMER,
  historyTable,
  type JobRow,
  jobTable,
  NOBODY,
  STATES,
} from '../tables.ts';
import { disown, freshState, type Locked, withJobs } from './jobs.ts';
import { laneIdOf, TIER, wakeLanes } from './lanes.ts';
import { dropMarkersOf } from './markers.ts';
import { addTotals, counted } from './totals.ts';

export type Consumer = Pick<ConsumerRow, 'namespace' | 'consumer'>;

/** Where a new consumer begins. */
export type Beginning = Pick<ConsumerRow, 'fromUs' | 'isFromDate'>;

const SWEPT_JOBS = 250;

/** Does nothing if the consumer is there already. */
export function* addConsumer({ namespace, consumer }: Consumer, beginning: Beginning): Program {
  // No delivery is being kept meanwhile, so each is either found by the sweep or sees this row.
  yield* consumerTable.lockWhole();
  const known = yield* consumerTable.select({ where: { namespace } });
  if (known.some((row) => row.consumer === consumer && !row.isRemoved)) return;

  // The first consumer also sweeps away the jobs that were waiting for the default one.
  const sweepFromUs = known.some(({ isRemoved }) => !isRemoved) ? beginning.fromUs : 0;
  const hasItsJobs = known.length === 0 && consumer === DEFAULT_CONSUMER;
  const sweep = yield* planSweep(namespace, hasItsJobs ? Infinity : sweepFromUs);
  yield* consumerTable.remove({ namespace, consumer });
  yield* consumerTable.add([{ namespace, consumer, isRemoved: false, ...beginning, ...sweep }]);
}

/** Its row stays, so that a worker that is still running does not add it again. */
export function* markRemoved({ namespace, consumer }: Consumer): Program {
  yield* consumerTable.lockWhole();
  yield* consumerTable.update(
    { namespace, consumer },
    { isRemoved: true, ...(yield* planSweep(namespace, 0)) },
  );
}

function* planSweep(
  namespace: string,
  fromUs: number,
): Program<Pick<ConsumerRow, 'sweptUs' | 'sweptRef' | 'sweepToUs'>> {
  const [newest] = yield* find({ namespace, states: STATES }, { isDescending: true, limit: 1 });
  if (!newest || newest.receivedUs < fromUs) return { sweptUs: 0, sweptRef: '', sweepToUs: null };
  return { sweptUs: fromUs, sweptRef: '', sweepToUs: newest.receivedUs };
}

/** Sweeps one page. Resolves to how many of the consumer's jobs it added or removed, or `undefined` if none is left. */
export async function sweepPage(
  storage: InboxStorage,
  { namespace, consumer }: Consumer,
): Promise<number | undefined> {
  const { row, page } = await storage.read(function* () {
    const [row] = yield* consumerTable.select({ where: { namespace, consumer } });
    if (!row || row.sweepToUs === null) return {};
    const after: Position = { receivedUs: row.sweptUs, ref: row.sweptRef, consumer: '~' };
    const selection = { namespace, states: STATES, belowUs: row.sweepToUs + 1 };
    return { row, page: yield* find(selection, { after, limit: SWEPT_JOBS }) };
  });
  if (!row) return undefined;

  return storage.write(function* (now) {
    const all = yield* consumerTable.select({
      where: { namespace },
      order: ['consumer'],
      lock: 'wait',
    });
    const own = all.find((each) => each.consumer === consumer);
    // Another worker has swept this page, or the consumer was removed or added again.
    if (JSON.stringify(own) !== JSON.stringify(row)) return 0;

    const lanes = row.isRemoved ? [] : page.map((job) => ({ ...job, consumer }));
    const count = yield* withJobs(
      refsOf(page),
      now,
      (locked) => reconcile(locked, row, all, now),
      lanes,
    );
    const last = page[SWEPT_JOBS - 1];
    const progress = last ? { sweptUs: last.receivedUs, sweptRef: last.ref } : { sweepToUs: null };
    yield* consumerTable.update({ namespace, consumer }, progress);
    return count;
  });
}

/** Adds the consumer's missing jobs, and removes those of consumers that are not there. */
function* reconcile(
  { jobs, lanes }: Locked,
  own: ConsumerRow,
  all: ConsumerRow[],
  now: Clock,
): Program<number> {
  const present = all.filter(({ isRemoved }) => !isRemoved).map(({ consumer }) => consumer);
  const byEvent = new Map<string, JobRow[]>();
  for (const job of jobs) byEvent.set(job.ref, [...(byEvent.get(job.ref) ?? []), job]);

  const [added, removed]: [JobRow[], JobRow[]] = [[], []];
  for (const itsJobs of byEvent.values()) {
    const [any] = itsJobs as [JobRow];
    const kept = itsJobs.filter(({ consumer }) => present.includes(consumer));
    const fresh = { ...any, ...freshState(now()), attempts: 0 };
    const isErased = any.state === 'erased';
    const isWanted = !own.isRemoved && !isErased && any.receivedUs >= own.fromUs;
    removed.push(...itsJobs.filter((job) => !kept.includes(job)));
    if (isWanted && !kept.some(({ consumer }) => consumer === own.consumer)) {
      added.push({ ...fresh, consumer: own.consumer, state: 'waiting' });
    } else if (kept.length === 0) {
      // Events are found through their jobs, so each needs one.
      added.push({ ...fresh, consumer: NOBODY, state: isErased ? 'erased' : 'ignored' });
    }
  }

  yield* removeJobs({ jobs: removed, lanes });
  yield* jobTable.add(added);
  yield* addTotals(added.map((job) => counted(job, 1, job.receivedUs)));
  const queued = new Set(added.filter(({ state }) => state === 'waiting').map(laneIdOf));
  yield* wakeLanes(
    lanes.filter((lane) => queued.has(laneIdOf(lane))),
    TIER.replayed,
    now,
  );
  return [...added, ...removed].filter(({ consumer }) => consumer === own.consumer).length;
}

function* removeJobs({ jobs, lanes }: Locked): Program {
  yield* disown({ jobs, lanes });
  yield* addTotals(jobs.map((job) => counted(job, -1)));
  for (const consumer of new Set(jobs.map((job) => job.consumer))) {
    const its = jobs.filter((job) => job.consumer === consumer);
    yield* jobTable.remove({ ref: refsOf(its), consumer });
    yield* historyTable.remove({ ref: refsOf(its), consumer });
  }
  // A job that no worker has touched may have a marker from a store that the app used before.
  yield* dropMarkersOf(
    jobs.filter(
      (job) => job.consumer !== NOBODY && (job.consumer !== DEFAULT_CONSUMER || job.attempts > 0),
    ),
  );
}
