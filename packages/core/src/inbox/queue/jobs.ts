// Changing jobs from outside a worker: by a replay, a resend, an erasure or pruning.
import type { Program } from '../../db/operations.ts';
import type { Clock } from '../storage.ts';
import {
  type AttemptRow,
  historyTable,
  type JobRow,
  jobTable,
  type LaneRow,
  laneTable,
} from '../tables.ts';
import { type InLane, keyIdIn, laneIdOf, lockLanes, ownPlaceOf, TIER, wakeLanes } from './lanes.ts';
import { addTotals, counted } from './totals.ts';

export interface Locked {
  jobs: JobRow[];
  lanes: LaneRow[];
}

/** Holds all the jobs of these events with their lanes, and any `others`, while `work` runs. */
export function* withJobs<Result>(
  refs: string[],
  now: Clock,
  work: (locked: Locked) => Program<Result>,
  others: InLane[] = [],
): Program<Result> {
  const seen = yield* jobTable.select({ where: { ref: refs } });
  const lanes = yield* lockLanes([...seen, ...others], TIER.asleep, now);
  const jobs = yield* jobTable.select({
    where: { ref: refs },
    order: ['ref', 'consumer'],
    lock: 'wait',
  });
  const held = new Set(lanes.map(laneIdOf));
  // A corrected event may have moved to another subject meanwhile.
  const hasMoved = jobs.some((job) => job.lane !== null && !held.has(laneIdOf(job)));
  const result = yield* hasMoved ? withJobs(refs, now, work, others) : work({ jobs, lanes });
  yield* tidy(
    lanes.filter(({ token }) => token === null),
    now,
  );
  yield* recheck(lanes.filter(({ token }) => token !== null));
  return result;
}

/** A worker may be about to park one of these lanes, for a job that is gone by now. */
function* recheck(held: LaneRow[]): Program {
  for (const { lane, consumer, ownTier } of held) {
    const wokenTier = Math.max(ownTier, TIER.fresh);
    yield* laneTable.update({ lane, consumer, wokenTier: null }, { wokenTier });
  }
}

/** Removes the lanes that have no waiting job left, and frees those that were set aside for another look. */
function* tidy(lanes: LaneRow[], now: Clock): Program {
  const parked = lanes.filter(({ tier }) => tier === TIER.parked);
  for (const row of parked) {
    const { lane, consumer } = row;
    yield* laneTable.update({ lane, consumer, tier: TIER.parked }, ownPlaceOf(row, now()));
  }
  for (const { lane, consumer, turn, ownTurn } of lanes.filter((each) => keyIdIn(each.turn))) {
    yield* laneTable.update({ lane, consumer, turn }, { turn: ownTurn });
  }
  const each = lanes.map(({ lane, consumer }) => ({ lane, consumer }));
  const columns = ['lane', 'consumer'] as const;
  const waiting = yield* jobTable.select({
    // In `where`, the state could lure a planner to the index of all waiting jobs.
    each: each.map((lane) => ({ ...lane, state: 'waiting' as const })),
    columns,
    order: ['dueUs'],
    limit: 1,
  });
  const inUse = new Set(waiting.map(laneIdOf));
  const empty = each.filter((lane) => !inUse.has(laneIdOf(lane)));
  for (const consumer of new Set(empty.map((lane) => lane.consumer))) {
    const names = empty.filter((lane) => lane.consumer === consumer).map(({ lane }) => lane);
    yield* laneTable.remove({ lane: names, consumer });
  }
}

/** A job as people see it: one that a lane is running has that state, and that attempt. */
export function labeller(lanes: LaneRow[]): (job: JobRow) => JobRow {
  const running = new Map(lanes.map((lane) => [`${lane.ref} ${lane.consumer}`, lane]));
  return (job) => {
    const lane = running.get(`${job.ref} ${job.consumer}`);
    if (!lane) return job;
    return { ...job, state: 'running', attempts: job.attempts + 1, startedUs: lane.startedUs };
  };
}

/** The attempt that finished a job is written in the job itself, which saves most events a row. */
export function finalAttemptOf(job: JobRow): Omit<AttemptRow, 'id'>[] {
  const { ref, consumer, state, attempts: attempt, startedUs, changedUs: endedUs } = job;
  if (startedUs === null || state === 'running') return [];
  const outcome = state === 'ignored' ? 'ignored' : 'processed';
  return [{ ref, consumer, attempt, startedUs, endedUs, outcome, error: null }];
}

/** Clears what a job's last attempt has left in it. */
export const freshState = (changedUs: number) => ({
  dueUs: 0,
  changedUs,
  startedUs: null,
  passedBy: null,
  putOffUs: null,
  cause: null,
});

/** Resolves to the jobs as they have become. */
export function* moveJobs(
  jobs: JobRow[],
  now: Clock,
  change: (job: JobRow) => Partial<JobRow>,
): Program<JobRow[]> {
  const fresh = freshState(now());
  // An error stays until an attempt says otherwise, so that a replay alone ends no alert.
  const moved = jobs.map((job) => {
    const cause = job.state === 'ignored' ? null : job.cause;
    return { ...job, ...fresh, cause, ...change(job) };
  });
  yield* historyTable.add(jobs.flatMap(finalAttemptOf));
  yield* jobTable.put(moved);
  yield* addTotals([
    ...jobs.map((job) => counted(job, -1)),
    ...moved.map((job) => counted(job, 1)),
  ]);
  return moved;
}

/** Makes the jobs due in this tier, with fresh attempts. */
export function* queueAgain(
  { jobs, lanes }: Locked,
  tier: number,
  now: Clock,
  change?: (job: JobRow) => Partial<JobRow>,
): Program {
  const queued = yield* moveJobs(jobs, now, (job) => ({
    state: 'waiting',
    attempts: 0,
    ...change?.(job),
  }));
  const ids = new Set(queued.map(laneIdOf));
  yield* wakeLanes(
    lanes.filter((lane) => ids.has(laneIdOf(lane))),
    tier,
    now,
  );
}

/** A job that is running keeps its lane until it ends, but its end is then not recorded. */
export function* disown({ jobs, lanes }: Locked): Program {
  const ids = new Set(jobs.map(({ ref, consumer }) => `${ref} ${consumer}`));
  const running = lanes.filter(({ ref, consumer }) => ids.has(`${ref} ${consumer}`));
  yield* laneTable.put(running.map((lane) => ({ ...lane, ref: null })));
}
