import type {
  Claim,
  ClaimedEvent,
  DeliveryRow,
  HeldLane,
  LoadedEvent,
  NewEvent,
  TotalRow,
} from '../inbox/storage.ts';

export type MemoryEvent = NewEvent & LoadedEvent;

interface Lane {
  namespace: string;
  isReplay: boolean;
  /** Its waiting and running events. */
  events: Set<MemoryEvent>;
  lease?: { token: string; endsAt: number };
}

/** Which events may run next. The order of the map is the order of turns. */
export class MemoryLanes {
  readonly #lanes = new Map<string, Lane>();

  queue(event: MemoryEvent, { isReplay }: { isReplay: boolean }): void {
    const lane = this.#lanes.get(event.lane) ?? {
      namespace: event.namespace,
      isReplay,
      events: new Set(),
    };
    lane.isReplay = isReplay && (lane.isReplay || !nextOf(lane, Date.now()));
    Object.assign(event, { state: 'waiting', attempts: 0, dueAt: Date.now() });
    lane.events.add(event);
    this.#lanes.set(event.lane, lane);
  }

  remove(event: MemoryEvent): void {
    this.#lanes.get(event.lane)?.events.delete(event);
  }

  renew({ lane, token, leaseMs }: HeldLane): boolean {
    const lease = this.#lanes.get(lane)?.lease;
    if (lease?.token === token) lease.endsAt = Date.now() + leaseMs;
    return lease?.token === token;
  }

  /** Sends the lane to the back of the line, if the token holds it. */
  release(name: string, token: string): boolean {
    const lane = this.#lanes.get(name);
    if (lane?.lease?.token !== token) return false;
    this.#lanes.delete(name);
    this.#lanes.set(name, { ...lane, lease: undefined });
    return true;
  }

  standing(namespace: string): Pick<TotalRow, 'overdueMs' | 'isWorking'> {
    const now = Date.now();
    const standing = { overdueMs: 0, isWorking: false };
    for (const lane of this.#lanes.values()) {
      if (lane.namespace !== namespace) continue;
      const dueAt = lane.lease?.endsAt ?? nextOf(lane, now)?.dueAt ?? now;
      standing.overdueMs = Math.max(standing.overdueMs, now - dueAt);
      if (lane.lease && dueAt > now) standing.isWorking = true;
    }
    return standing;
  }

  claim({ namespaces, limit, token, leaseMs }: Claim): ClaimedEvent[] {
    const now = Date.now();
    const claimed: ClaimedEvent[] = [];
    for (const isReplay of [false, true]) {
      for (const namespace of namespaces) {
        for (const [name, lane] of this.#lanes) {
          if (claimed.length >= limit) return claimed;
          if (lane.namespace !== namespace || lane.isReplay !== isReplay) continue;
          if (lane.lease && lane.lease.endsAt > now) continue;
          if (lane.events.size === 0) this.#lanes.delete(name);
          const event = nextOf(lane, now);
          if (!event) continue;
          const isLapsed = event.state === 'running';
          if (!isLapsed)
            Object.assign(event, {
              state: 'running',
              attempts: event.attempts + 1,
              startedAt: now,
            });
          lane.lease = { token, endsAt: now + leaseMs };
          claimed.push({ ...copyOf(event), isLapsed });
        }
      }
    }
    return claimed;
  }
}

function nextOf({ events }: Lane, now: number): MemoryEvent | undefined {
  let next: MemoryEvent | undefined;
  for (const event of events) {
    if (event.state === 'running') return event;
    if (event.dueAt > now) continue;
    const isEarlier =
      next?.rank === event.rank
        ? event.receivedUs < next.receivedUs
        : !next || event.rank < next.rank;
    if (isEarlier) next = event;
  }
  return next;
}

/** As a database would give it: whoever changes it changes nothing that is kept. */
export function copyOf(event: MemoryEvent, maxBytes?: number): MemoryEvent {
  return { ...event, delivery: cutTo(maxBytes, event.isBatched ? undefined : event.delivery) };
}

export const cutTo = (
  maxBytes: number | undefined,
  delivery: DeliveryRow | undefined,
): DeliveryRow | undefined =>
  delivery && { ...delivery, body: Buffer.from(delivery.body.subarray(0, maxBytes)) };
