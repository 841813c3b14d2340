// What a replay, a dismissal and an erasure do to the jobs that they have locked.
import type { Program } from '../../../db/operations.ts';
import { blankDeliveries } from '../../log/shared-bodies.ts';
import { disown, type Locked, moveJobs, queueAgain } from '../../queue/jobs.ts';
import { TIER } from '../../queue/lanes.ts';
import { dropMarkers, dropMarkersOf, MARKED_COLUMNS } from '../../queue/markers.ts';
import type { Clock } from '../../storage.ts';
import {
  copyTable,
  type EventState,
  historyTable,
  type JobRow,
  logTable,
  NOBODY,
  type PlanRow,
} from '../../tables.ts';
import { UNERASED } from '../filter.ts';
import { refsOf } from '../scan.ts';

export type ChangeKind = PlanRow['kind'];

interface Effect {
  /** The states that it can act on. */
  states: readonly EventState[];
  /** Resolves to one job for each change that it counts. */
  apply(locked: Locked, plan: PlanRow, now: Clock): Program<JobRow[]>;
}

export const EFFECTS: Record<ChangeKind, Effect> = {
  replay: { states: UNERASED.filter((state) => state !== 'running'), apply: queueOnceMore },
  dismiss: {
    states: ['waiting', 'failed'],
    apply: ({ jobs }, _plan, now) => moveJobs(jobs, now, () => ({ state: 'dismissed' })),
  },
  erase: { states: UNERASED, apply: leaveTombstones },
};

export const isReplayable = ({ consumer, state, dueUs }: JobRow, nowUs: number): boolean =>
  consumer !== NOBODY && (state !== 'waiting' || dueUs > nowUs);

function* queueOnceMore({ jobs, lanes }: Locked, plan: PlanRow, now: Clock): Program<JobRow[]> {
  // Somebody else has replayed it, or a retry has succeeded, since it was counted.
  const isDoneSince = (job: JobRow): boolean =>
    job.state === 'done' && (job.startedUs ?? 0) > plan.plannedUs;
  const queued = jobs.filter((job) => isReplayable(job, now()) && !isDoneSince(job));
  yield* queueAgain({ jobs: queued, lanes }, TIER.replayed, now);
  if (plan.isResetting) yield* dropMarkersOf(queued);
  return queued;
}

/** A tombstone keeps its lane, and so its subject's markers stay for as long as it does. */
function* leaveTombstones({ jobs, lanes }: Locked, _plan: PlanRow, now: Clock): Program<JobRow[]> {
  const ref = refsOf(jobs);
  const columns = [...MARKED_COLUMNS, 'deliveryId'] as const;
  const events = yield* logTable.select({ where: { ref }, columns });
  const copies = yield* copyTable.select({ where: { ref } });

  yield* moveJobs(jobs, now, () => ({ state: 'erased', cause: null }));
  yield* disown({ jobs, lanes });
  yield* logTable.blank({ ref }, ['subject', 'extra']);
  yield* blankIds(events.filter(({ isIdPrivate }) => isIdPrivate));
  yield* blankDeliveries([...events, ...copies].flatMap(({ deliveryId }) => deliveryId ?? []));
  yield* historyTable.blank({ ref }, ['error']);
  yield* dropMarkers(events);
  return [...new Map(jobs.map((job) => [job.ref, job])).values()];
}

export const blankIds = (events: { ref: string }[]): Program<unknown> =>
  logTable.blank({ ref: refsOf(events) }, ['key', 'id', 'idDigest']);
