// Where a lane goes when its worker lets go of it, and what is written of its job.
import { toUs } from '../../lib/microseconds.ts';
import type { Claimed, ClaimedJob, Release, Work } from '../storage.ts';
import { causeOf } from './cause.ts';
import { BY_TIME, holdersOf, TIER, tenantOf, turnOf } from './lanes.ts';
import type { NextState } from './next-state.ts';
import { type Block, parkedBy } from './parking.ts';

/** Among a job's `passedBy`, it says that its last attempt died. Stored: this cannot change. */
const DIED = '!';

const KEYLESS_SLEEP_US = toUs(5_000);

/** The lane had no job that is due. */
export const releaseIdle = (claimed: Claimed, nowUs: number): Release =>
  toRelease(claimed, nextPlace(claimed, claimed.lane.ownTier, nowUs), null, null);

/** The job is as it was. The lane is parked if a pause of one type blocks it. */
export function releaseUntouched(claimed: Claimed, block?: Block): Release {
  const { ownTier, ownTurn, startedUs } = claimed.lane;
  const place = block?.pause.type
    ? parkedBy(block, startedUs)
    : { tier: ownTier, turn: ownTurn, dueUs: startedUs };
  return toRelease(claimed, { ...place, ownTier }, null, null);
}

/** The job is a suspect, but other jobs have taken its lane to another tier meanwhile. */
export const releaseSuspect = (claimed: Claimed): Release =>
  releaseUntouched({ ...claimed, lane: { ...claimed.lane, ownTier: TIER.suspect } });

export const isSuspect = (job: ClaimedJob): boolean => passersOf(job).includes(DIED);

/** The job is left for another crew, in that crew's turn. It uses no attempt. */
export function releasePassed(
  claimed: Claimed,
  job: ClaimedJob,
  crews: { from: string; to: string },
  nowUs: number,
): Release {
  const { ownTier, ownTurn } = claimed.lane;
  const { attempts, changedUs, putOffUs, cause } = job;
  const passedBy = [...new Set([...passersOf(job), crews.from])].join(' ');
  const next = { tier: ownTier, turn: turnOf(tenantOf(ownTurn), crews.to), dueUs: nowUs, ownTier };
  return toRelease(
    claimed,
    next,
    { state: 'waiting', attempts, dueUs: 0, changedUs, startedUs: null, passedBy, putOffUs, cause },
    null,
  );
}

/** The job is as it was, and waits for a worker that has this key. */
export function releaseSealed(claimed: Claimed, job: ClaimedJob, keyId: string): Release {
  const { ownTier, ownTurn, startedUs } = claimed.lane;
  // A worker that has the key but no handler would pass it straight back.
  const place = passersOf(job).every((passer) => passer === DIED)
    ? { tier: ownTier, turn: turnOf(tenantOf(ownTurn), holdersOf(keyId)), dueUs: startedUs }
    : { tier: TIER.asleep, turn: BY_TIME, dueUs: startedUs + KEYLESS_SLEEP_US };
  return toRelease(claimed, { ...place, ownTier }, null, null);
}

export const passersOf = (job: ClaimedJob): string[] => job.passedBy?.split(' ') ?? [];

export function releaseEnded(
  claimed: Claimed,
  { job, event }: Work,
  end: NextState,
  nowUs: number,
): Release {
  const { state, delayMs, outcome, error } = end;
  const { ownTier, startedUs } = claimed.lane;
  const isRetried = state === 'waiting';
  const isPutOff = outcome === 'retry_later';
  const attempts = job.attempts + (isPutOff ? 0 : 1);
  const dueUs = isRetried && delayMs > 0 ? nowUs + toUs(delayMs) : 0;
  const rest = {
    ...claimed,
    hasMore: claimed.hasMore || (isRetried && dueUs === 0),
    retryUs: dueUs > 0 ? Math.min(dueUs, claimed.retryUs ?? Infinity) : claimed.retryUs,
  };
  const hasDied = isRetried && outcome === 'lease_lost';
  const next = nextPlace(rest, hasDied ? TIER.suspect : Math.max(ownTier, TIER.fresh), nowUs);

  const cause = error === null ? null : causeOf(error, event);
  const isFinal = state === 'done' || state === 'ignored';
  return toRelease(
    claimed,
    next,
    {
      state,
      attempts,
      dueUs,
      changedUs: nowUs,
      startedUs: isFinal ? startedUs : null,
      passedBy: hasDied ? DIED : null,
      putOffUs: isRetried ? (job.putOffUs ?? (isPutOff ? nowUs : null)) : null,
      cause: state === 'ignored' ? event.type : cause,
    },
    isFinal || isPutOff
      ? null
      : { ref: event.ref, attempt: attempts, startedUs, endedUs: nowUs, outcome, error },
  );
}

/** A lane with more to do goes to the back of its turn, so that a busy subject starves no other. */
function nextPlace(
  { lane, hasMore, retryUs }: Claimed,
  ownTier: number,
  nowUs: number,
): Release['next'] {
  const isDue = hasMore || (retryUs !== null && retryUs <= nowUs);
  if (isDue) return { tier: ownTier, turn: lane.ownTurn, dueUs: nowUs, ownTier };
  return retryUs === null ? null : { tier: TIER.asleep, turn: BY_TIME, dueUs: retryUs, ownTier };
}

function toRelease(
  { lane: { lane, consumer, token } }: Claimed,
  next: Release['next'],
  job: Release['job'],
  attempt: Release['attempt'],
): Release {
  return { lane, consumer, token, next, job, attempt };
}
