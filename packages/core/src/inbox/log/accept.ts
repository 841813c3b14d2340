import { CallGuard } from '../../db/call-guard.ts';
import { groupCommit } from '../../db/group-commit.ts';
import { type HookonceError, toHookonceError } from '../../errors.ts';
import { arrivalUs } from '../../lib/microseconds.ts';
import { toColumn } from '../../lib/storable.ts';
import type { Ending } from '../../observe/result.ts';
import type { Traced } from '../../observe/tracer.ts';
import { storeOverloaded } from '../../run/guarded-store.ts';
import type { Database } from '../database.ts';
import type { Intake, IntakeSettings, VerifiedDelivery } from '../intake.ts';
import type { Arrival, NewEvent } from '../storage.ts';
import { inboxUnavailable } from '../unavailable.ts';
import { toDeliveryRow } from './evidence.ts';
import { keepLateEvidence } from './late-evidence.ts';
import { type EventOrigin, isSignedOrigin } from './origin.ts';
import { type RefusalCounter, UNKNOWN_TENANT } from './refusals.ts';
import { damagedAmong, resend } from './resend.ts';
import { toRow } from './rows.ts';
import { catchUpWithErasures, sharersOf, withoutErased } from './shared-bodies.ts';

// A large body or batch gets more time than `storeTimeoutMs`, or it could never be accepted.
const BYTES_PER_EXTRA_MS = 2_000;

/** Commits arrivals together, and says of each event whether it was queued. */
export type Accept = (arrivals: Arrival[], timeoutMs: number) => Promise<boolean[][]>;

/** Events with the body that held them. */
export interface Entry
  extends Pick<VerifiedDelivery, 'events' | 'rawBody' | 'isUnwrapped' | 'receivedAt'>,
    Traced {
  origin: EventOrigin;
  provider: IntakeSettings['provider'];
  namespace: string;
  /** What is kept of the request, from `evidence.ts`. */
  evidence: Arrival['delivery'];
}

/** The one way into the log, whatever the origin. */
export function createAccept(database: Database, onQueued: (namespace: string) => void): Accept {
  return async (arrivals, timeoutMs) => {
    const queued = await writeGroup(database, arrivals, timeoutMs);
    const woken = arrivals.filter((_, index) => queued[index]?.includes(true));
    for (const namespace of new Set(woken.map(({ events }) => events[0]?.namespace))) {
      onQueued(namespace as string);
    }
    return queued;
  };
}

/** Returns the function that opens an intake for an endpoint. All of them share their commits. */
export function createIntakes(
  database: Database,
  refusals: RefusalCounter,
  write: Accept,
): (settings: IntakeSettings) => Omit<Intake, 'hold'> {
  const commit = groupCommit({
    ...database.grouping,
    write,
    bytesOf: ({ delivery }: Arrival) => delivery.body.length,
  });

  return (settings) => {
    const namespace = toColumn(settings.namespace);
    const guard = new CallGuard(settings.storeTimeoutMs);

    async function accept(delivery: VerifiedDelivery & Traced): Promise<Ending[]> {
      const { events, rawBody, isUnwrapped, receivedAt } = delivery;
      const arrival = toArrival({
        origin: 'delivered',
        provider: settings.provider,
        namespace: settings.namespace,
        events,
        rawBody,
        isUnwrapped,
        receivedAt,
        trace: delivery.trace,
        evidence: toDeliveryRow(delivery, settings.provider),
      });
      const admitted = guard.admit();
      if (admitted !== true && !(await admitted)) return delivery.events.map(storeOverloaded);

      const extraMs =
        Math.floor(delivery.rawBody.length / BYTES_PER_EXTRA_MS) + delivery.events.length - 1;
      const timeoutMs = Math.min(settings.storeTimeoutMs + extraMs, 2 ** 31 - 1);
      try {
        const queued = await guard.callAdmitted(() => commit(arrival, { timeoutMs }), timeoutMs);
        return queued.map((isQueued) => (isQueued ? 'accepted' : 'duplicate'));
      } catch (cause) {
        return delivery.events.map(() => inboxUnavailable('keep the delivery', cause));
      }
    }

    return {
      refusal: () => (guard.isOverloaded ? storeOverloaded() : undefined),
      accept: (delivery) =>
        accept(delivery).catch((thrown) => delivery.events.map(() => toHookonceError(thrown))),
      countRefusal: ({ code, tenant }: HookonceError) => {
        const isUnknown =
          code === 'signature_mismatch' && settings.hasTenants && tenant === undefined;
        refusals.count(namespace, isUnknown ? UNKNOWN_TENANT : code, tenant);
      },
      flush: () => refusals.flush(),
    };
  };
}

export function toArrival(entry: Entry): Arrival {
  const { origin, provider, rawBody, isUnwrapped, receivedAt, trace } = entry;
  const source = {
    origin,
    provider,
    namespace: toColumn(entry.namespace),
    rawBody,
    isUnwrapped,
    trace,
  };
  const events = entry.events.map((event) => toRow(event, source, arrivalUs(receivedAt)));
  const batch = [...new Set(events.filter((event) => event.isBatched).map(({ ref }) => ref))];
  return {
    delivery: entry.evidence,
    receivedUs: events[0]?.receivedUs ?? 0,
    events,
    batch,
  };
}

/** Says of each event whether it was queued. Of several copies in one group, the first is. */
async function writeGroup(
  database: Database,
  arrivals: Arrival[],
  timeoutMs: number,
): Promise<boolean[][]> {
  const seen = new Set<string>();
  const isFirst = ({ ref }: NewEvent): boolean => !seen.has(ref) && Boolean(seen.add(ref));
  const sharers = sharersOf(arrivals);
  const keepable =
    sharers.length > 0 ? await database.read(() => withoutErased(arrivals), timeoutMs) : arrivals;
  const firsts = keepable.map((arrival) => ({
    ...arrival,
    events: arrival.events.filter(isFirst),
  }));
  const { added, failed, unsigned } = await database.append(firsts, timeoutMs);

  const [queued, failedRefs] = [new Set(added), new Set(failed)];
  if (database.keyring.ownId && queued.size + failedRefs.size < seen.size) {
    const repeats = [...seen].filter((ref) => !queued.has(ref) && !failedRefs.has(ref));
    for (const ref of await database.read(() => damagedAmong(repeats), timeoutMs))
      failedRefs.add(ref);
  }
  for (const arrival of failedRefs.size > 0 ? firsts : []) {
    // Only the sender's own resend asks for another run. Any other copy may be older than the failure.
    const events = arrival.events.filter(({ ref, origin }) => !origin && failedRefs.has(ref));
    if (events.length === 0) continue;
    const refs = await database.write((now) => resend({ ...arrival, events }, now), timeoutMs);
    for (const ref of refs) queued.add(ref);
  }
  const unsignedRefs = new Set(unsigned);
  for (const arrival of unsigned.length > 0 ? firsts : []) {
    const refs = arrival.events
      .filter(({ ref, origin }) => isSignedOrigin(origin) && unsignedRefs.has(ref))
      .map(({ ref }) => ref);
    if (refs.length === 0) continue;
    await database.write((now) => keepLateEvidence(arrival, refs, now), timeoutMs);
  }
  const repeated = queued.size > 0 ? sharers.filter((ref) => !queued.has(ref)) : [];
  if (repeated.length > 0) {
    await database.write((now) => catchUpWithErasures(repeated, now), timeoutMs);
  }
  return arrivals.map(({ events }) => events.map(({ ref }) => queued.delete(ref)));
}
