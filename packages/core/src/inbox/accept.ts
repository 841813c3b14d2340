import { type HookonceError, toHookonceError } from '../errors.ts';
import { toColumn } from '../lib/storable.ts';
import type { Ending } from '../observe/result.ts';
import { storeOverloaded } from '../run/guarded-store.ts';
import { CallGuard } from '../store/call-guard.ts';
import { groupCommit } from '../store/group-commit.ts';
import { toDeliveryRow } from './evidence.ts';
import type { Intake, IntakeSettings, VerifiedDelivery } from './intake.ts';
import type { RefusalCounter } from './refusals.ts';
import { toRow } from './rows.ts';
import type { Arrival, InboxStorage, NewEvent } from './storage.ts';
import { inboxUnavailable } from './unavailable.ts';

// A large body or batch gets more time than `storeTimeoutMs`, or it could never be accepted.
const BYTES_PER_EXTRA_MS = 2_000;

let latest = { ms: 0, count: 0 };

/** Returns the function that opens an intake for an endpoint. All of them share their commits. */
export function createIntakes(
  storage: InboxStorage<unknown>,
  refusals: RefusalCounter,
  onQueued: (namespace: string) => void,
): (settings: IntakeSettings) => Intake {
  const commit = groupCommit({
    ...storage.grouping,
    write: (arrivals: Arrival[], timeoutMs) => writeGroup(storage, arrivals, timeoutMs),
    bytesOf: ({ delivery }) => delivery.body.length,
  });

  return (settings) => {
    const namespace = toColumn(settings.namespace);
    const guard = new CallGuard(settings.storeTimeoutMs);

    async function accept(delivery: VerifiedDelivery): Promise<Ending[]> {
      const arrival = toArrival(delivery, settings, namespace);
      const admitted = guard.admit();
      if (admitted !== true && !(await admitted)) return delivery.events.map(storeOverloaded);

      const extraMs =
        Math.floor(delivery.rawBody.length / BYTES_PER_EXTRA_MS) + delivery.events.length - 1;
      const timeoutMs = Math.min(settings.storeTimeoutMs + extraMs, 2 ** 31 - 1);
      try {
        const queued = await guard.callAdmitted(() => commit(arrival, { timeoutMs }), timeoutMs);
        if (queued.includes(true)) onQueued(namespace);
        return queued.map((isQueued) => (isQueued ? 'accepted' : 'duplicate'));
      } catch (cause) {
        return delivery.events.map(() => inboxUnavailable('keep the delivery', cause));
      }
    }

    return {
      refusal: () => (guard.isOverloaded ? storeOverloaded() : undefined),
      accept: (delivery) =>
        accept(delivery).catch((thrown) => delivery.events.map(() => toHookonceError(thrown))),
      countRefusal: (error: HookonceError) => refusals.count(namespace, error),
      flush: () => refusals.flush(),
    };
  };
}

function toArrival(
  delivery: VerifiedDelivery,
  { provider }: IntakeSettings,
  namespace: string,
): Arrival {
  const { events, rawBody, isUnwrapped } = delivery;
  const origin = { provider, namespace, bytes: rawBody.length, isUnwrapped };
  return {
    delivery: toDeliveryRow(delivery),
    events: events.map((event) =>
      toRow(event, { ...origin, receivedUs: toMicroseconds(delivery.receivedAt) }),
    ),
  };
}

/** The microseconds only keep the events of one millisecond in order. */
function toMicroseconds(time: number): number {
  const ms = Math.floor(time);
  latest = { ms, count: ms === latest.ms ? latest.count + 1 : 0 };
  return ms * 1000 + latest.count;
}

/** Says of each event whether it was queued. Of several copies in one group, the first is. */
async function writeGroup(
  storage: InboxStorage<unknown>,
  arrivals: Arrival[],
  timeoutMs: number,
): Promise<boolean[][]> {
  const seen = new Set<string>();
  const isFirst = ({ ref }: NewEvent): boolean => !seen.has(ref) && Boolean(seen.add(ref));
  const firsts = arrivals.map(({ delivery, events }) => ({
    delivery,
    events: events.filter(isFirst),
  }));
  const queued = new Set(await storage.accept(firsts, timeoutMs));
  return arrivals.map(({ events }) => events.map(({ ref }) => queued.delete(ref)));
}
