import { type HookonceError, STATUS_BY_CODE, withFacts } from '../../errors.ts';
import { toMs, toUs } from '../../lib/microseconds.ts';
import type { Observers } from '../../observe/observers.ts';
import type { Ending } from '../../observe/result.ts';
import { delayOf, putOffOf, unlessOverdue } from '../../run/control.ts';
import { DEFAULT_MAX_PROCESSING_MS } from '../../run/lease.ts';
import { nameOfConsumer } from '../consumer-names.ts';
import { MissingKeyError } from '../encryption/unreadable.ts';
import { envelopeOf } from '../log/rows.ts';
import type { Release, Work } from '../storage.ts';
import { inboxUnavailable } from '../unavailable.ts';
import { type Attempting, createAttempt, type Passed } from './attempt.ts';
import type { Start } from './claimer.ts';
import { TIER } from './lanes.ts';
import { createLeases, workerLost } from './leases.ts';
import type { MissingKeys } from './missing-keys.ts';
import { nextState, type Past } from './next-state.ts';
import type { Orders } from './orders.ts';
import type { Finished } from './recorder.ts';
import {
  isSuspect,
  releaseEnded,
  releaseIdle,
  releasePassed,
  releaseSealed,
  releaseSuspect,
  releaseUntouched,
} from './releases.ts';
import type { AnyWorkOptions } from './work-options.ts';

interface Running extends Attempting {
  observers: Observers;
  orders: Orders;
  missingKeys: MissingKeys;
  /** Stops the handlers, whose attempts then do not count. */
  aborted: AbortSignal;
  onEnded?: ((ending: Ending) => void) | undefined;
}

/** Returns the function that sees a claimed lane through to its release. That never rejects. */
export function createRunner(
  parts: Running,
  options: AnyWorkOptions & { leaseMs: number },
): (start: Start, mayBePaused: boolean) => Promise<Finished> {
  const { database, crews, observers, orders, missingKeys, aborted, onEnded } = parts;
  const { leaseMs, maxProcessingMs = DEFAULT_MAX_PROCESSING_MS, retryDelayMs } = options;
  const attempt = createAttempt(parts, options.provider?.name);
  const underLease = createLeases(database, { leaseMs, maxProcessingMs }, aborted);

  /** A `retryLater` with a wider scope than its event is a pause. Resolves to whether one was saved. */
  async function pauseFor(ending: Ending, { job, event }: Work, past: Past): Promise<boolean> {
    const putOff = putOffOf(ending);
    if (!putOff || putOff.scope === 'event') return false;
    const { namespace, consumer } = job;
    const tenant = putOff.scope === 'tenant' ? (event.tenant ?? '') : null;
    try {
      await orders.putOff(
        { namespace, consumer, tenant, type: null },
        delayOf(putOff, past.putOffMs),
      );
      return true;
    } catch (cause) {
      observers.error(inboxUnavailable('tell the other workers of a pause', cause));
      return false;
    }
  }

  /** Gives the lane back if its job must not start now. */
  function refuse(start: Start, work: Work): Release | undefined {
    const pause = orders.pauseOf(work);
    if (pause)
      return releaseUntouched(start, start.retryUs === null ? { pause, retryUs: null } : undefined);
    if (aborted.aborted) return releaseUntouched(start);
    if (isSuspect(work.job) && start.lane.ownTier !== TIER.suspect) return releaseSuspect(start);
    return undefined;
  }

  async function lookFirst(start: Start, work: Work): Promise<Release | undefined> {
    try {
      const block = await orders.blockOf(start);
      return block ? releaseUntouched(start, block) : refuse(start, work);
    } catch (cause) {
      observers.error(inboxUnavailable('look for paused events', cause));
      return releaseUntouched(start);
    }
  }

  return async (start, mayBePaused) => {
    const { lane, work, claimedAt, claimedUs, isLapsed } = start;
    const nowUs = (): number => claimedUs + toUs(performance.now() - claimedAt);
    if (!work) return { release: releaseIdle(start, nowUs()) };
    if (!isLapsed) {
      if (mayBePaused) return { release: releaseUntouched(start) };
      const release = orders.needsLook(start) ? await lookFirst(start, work) : refuse(start, work);
      if (release) return { release };
    }

    const { job, event } = work;
    const facts = envelopeOf(event);
    const startedAt = observers.start();
    const onError = (error: HookonceError): void => observers.error(withFacts(error, facts));
    let ended: Ending | Passed = isLapsed ? workerLost() : 'ignored';
    if (!isLapsed && !orders.isTooEarly(event)) {
      ended = await underLease({ lane, claimedAt, onError }, (lease) => attempt(work, lease));
    }
    if (ended === aborted.reason) {
      onEnded?.(aborted.reason);
      return { release: releaseUntouched(start), event };
    }
    if (ended instanceof MissingKeyError) {
      missingKeys.say(ended.keyId);
      return { release: releaseSealed(start, job, ended.keyId) };
    }
    if (typeof ended === 'object' && 'leftFor' in ended) {
      return {
        release: releasePassed(start, job, { from: crews.own, to: ended.leftFor }, nowUs()),
      };
    }

    const past = {
      number: job.attempts + 1,
      isSuspect: isSuspect(job),
      putOffMs: job.putOffUs === null ? undefined : toMs(nowUs() - job.putOffUs),
    };
    const ending = unlessOverdue(ended, past.putOffMs);
    const isPaused = typeof ended !== 'string' && (await pauseFor(ended, work, past));
    const next = nextState(ending, past, retryDelayMs);
    // The pause alone holds the event, so that it leads its subject however the pause ends.
    if (isPaused) next.delayMs = 0;
    const release = releaseEnded(start, work, next, nowUs());

    function report(instead?: Ending): void {
      const result = instead ?? ending;
      const status = typeof result === 'string' ? 200 : STATUS_BY_CODE[result.code];
      const { provider, namespace } = event;
      const attempt = {
        consumer: nameOfConsumer(job.consumer),
        attempt: past.number,
        state: instead ? undefined : next.state,
      };
      onEnded?.(result);
      observers.ended(startedAt, result, status, facts, { provider, namespace, ...attempt });
    }
    return { release, event, report };
  };
}
