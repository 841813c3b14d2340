// What follows when a lane's time is up: a sleep has ended, or a pause, or a lease.
import type { Program } from '../../db/operations.ts';
import { loadEvents } from '../log/load.ts';
import type { Claim, Claimed, Clock, LoadedEvent } from '../storage.ts';
import { jobTable, type LaneRow, laneTable, pauseTable } from '../tables.ts';
import { crewOf, ownPlaceOf, TIER } from './lanes.ts';
import { dropMarkersOfErased } from './markers.ts';
import { isParkedUntilRetry } from './parking.ts';
import { isInForce, type Turn } from './pauses.ts';

const MAX_WOKEN = 1_000;
const MAX_TAKEN_OVER = 100;

interface Overdue {
  woken: number;
  /** Lanes whose worker is gone, held so that the death can be recorded. */
  lapsed: Claimed[];
  nowUs: number;
}

export function* settleOverdue(
  turns: Turn[],
  { token, leaseUs }: Omit<Claim, 'takes'>,
  now: Clock,
): Program<Overdue> {
  const first = (each: Turn[], limit: number, below?: number): Program<LaneRow[]> =>
    laneTable.select({ where: { dueUs: { below } }, each, order: ['dueUs'], limit, lock: 'skip' });

  // This worker may not have heard yet of the pause that another has parked lanes for.
  const id = turns.filter(({ tier }) => tier === TIER.parked).map(({ turn }) => crewOf(turn));
  const pauses = (yield* pauseTable.select({ where: { id } })).filter((row) =>
    isInForce(row, now()),
  );
  const isOver = ({ tier, turn }: Turn): boolean =>
    tier === TIER.parked && !pauses.some((pause) => pause.id === crewOf(turn));
  const isTimed = ({ tier, turn }: Turn): boolean =>
    tier === TIER.parked ? isParkedUntilRetry(turn) : tier === TIER.asleep;

  const woken = [
    ...(yield* first(turns.filter(isOver), MAX_WOKEN)),
    ...(yield* first(
      turns.filter((turn) => isTimed(turn) && !isOver(turn)),
      MAX_WOKEN,
      now(),
    )),
  ];
  const held = yield* first(
    turns.filter(({ tier }) => tier === TIER.held),
    MAX_TAKEN_OVER,
    now(),
  );
  yield* laneTable.put([
    ...woken.map((lane) => ({ ...lane, ...ownPlaceOf(lane, now()) })),
    ...held.map((lane) => ({ ...lane, token, dueUs: now() + leaseUs })),
  ]);
  yield* dropMarkersOfErased(held.filter(({ ref }) => ref === null));

  const refs = held.flatMap(({ ref }) => ref ?? []);
  const jobs = yield* jobTable.select({ where: { ref: refs } });
  const events = yield* loadEvents(refs, 0);
  const lapsed = held.map((lane): Claimed => {
    const job = jobs.find(({ ref, consumer }) => ref === lane.ref && consumer === lane.consumer);
    return {
      lane: { ...lane, token, startedUs: lane.startedUs as number },
      work: job && { job, event: events.get(job.ref) as LoadedEvent },
      // The next claim finds out.
      hasMore: true,
      retryUs: null,
    };
  });
  return { woken: woken.length, lapsed, nowUs: now() };
}
