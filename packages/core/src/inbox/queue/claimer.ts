import { randomUUID } from 'node:crypto';
import { toUs } from '../../lib/microseconds.ts';
import type { Database } from '../database.ts';
import type { Claim, Claimed, Take } from '../storage.ts';
import { TIER, tenantOf } from './lanes.ts';
import type { Orders } from './orders.ts';
import { park } from './parking.ts';
import type { Turn } from './pauses.ts';
import type { Scheduler } from './scheduler.ts';
import type { TenantLimit } from './tenant-limit.ts';
import { settleOverdue } from './timers.ts';

const MAX_CLAIMED = 250;
// Lanes that are due may be locked for a moment. Each miss doubles the wait, from 1 ms.
const MAX_MISSES = 11;

/** A process runs one suspect at a time, so that the one that kills it dies without the others. */
let isTryingSuspect = false;

const endTrial = (): void => {
  isTryingSuspect = false;
};

export interface Start extends Claimed {
  /** When the claim was sent, by `performance.now()`, and when it was made, by the database. */
  claimedAt: number;
  claimedUs: number;
  /** It was running when its lease ended. No new attempt was started. */
  isLapsed: boolean;
  onEnded?: (() => void) | undefined;
}

/** How long a worker may rest, and whether that is because nothing is due. */
export interface Rest {
  restMs: number;
  isQuiet: boolean;
}

type Catch = Rest & { starts: Start[] };

export const NOTHING: Catch = { starts: [], restMs: Infinity, isQuiet: true };

interface Claiming {
  database: Database;
  scheduler: Scheduler;
  orders: Orders;
  tenantLimit: TenantLimit | undefined;
}

/** Takes hold of what the scheduler chooses, and of what dead workers have left. */
export class Claimer {
  readonly #database: Database;
  readonly #scheduler: Scheduler;
  readonly #limits: { leaseMs: number; timeoutMs: number };
  readonly #orders: Orders;
  readonly #tenantLimit: TenantLimit | undefined;
  #overdue: Turn[] = [];
  /** Turns in which a claim has met a paused type. */
  #clogged: Turn[] = [];
  #misses = 0;

  constructor(
    { database, scheduler, orders, tenantLimit }: Claiming,
    limits: { leaseMs: number; timeoutMs: number },
  ) {
    this.#database = database;
    this.#scheduler = scheduler;
    this.#orders = orders;
    this.#tenantLimit = tenantLimit;
    this.#limits = limits;
  }

  async claim(room: number): Promise<Catch> {
    this.#tenantLimit?.forgetIfOld();
    const isBackfilling = await this.#orders.refresh();
    const caught = room > 0 ? await this.#claim(room) : NOTHING;
    return isBackfilling ? { ...caught, restMs: 0, isQuiet: false } : caught;
  }

  async #claim(room: number): Promise<Catch> {
    await this.#unclog();
    const lease = { token: randomUUID().slice(-12), leaseUs: toUs(this.#limits.leaseMs) };
    if (this.#overdue.length > 0) {
      const { starts, woken } = await this.#settle(this.#overdue.splice(0), lease);
      if (starts.length + woken > 0) this.#misses = 0;
      if (starts.length > 0) return { starts, restMs: 0, isQuiet: false };
    }

    let [isTrial, isSuspectWaiting] = [false, false];
    const { takes, overdue, quietMs } = await this.#scheduler.next(
      Math.min(room, MAX_CLAIMED),
      () => {
        [isTrial, isSuspectWaiting, isTryingSuspect] = [!isTryingSuspect, isTryingSuspect, true];
        return isTrial;
      },
    );
    this.#overdue = overdue;
    let starts: Start[] = [];
    try {
      if (takes.length > 0) starts = await this.#take(takes, lease);
    } finally {
      if (isTrial && !starts.some(({ onEnded }) => onEnded)) endTrial();
    }
    if (takes.length + overdue.length === 0) {
      return { starts: [], restMs: Math.max(1, Math.ceil(quietMs)), isQuiet: !isSuspectWaiting };
    }

    // The next choice passes over a tenant that was found full.
    const wasFull = takes.some(({ turn }) => this.#tenantLimit?.roomOf(tenantOf(turn)) === 0);
    this.#misses = starts.length > 0 || wasFull ? 0 : this.#misses + 1;
    const restMs = this.#misses > 1 ? 2 ** (this.#misses - 2) : 0;
    return { starts, restMs, isQuiet: this.#misses > MAX_MISSES };
  }

  async #take(takes: Take[], lease: Omit<Claim, 'takes'>): Promise<Start[]> {
    const claimedAt = performance.now();
    const claimed = await (this.#tenantLimit ?? this.#database).claim(
      { takes, ...lease },
      this.#limits.timeoutMs,
    );
    this.#scheduler.took(takes, claimed);
    for (const { lane, work } of claimed) {
      const { namespace, consumer, ownTier: tier, ownTurn: turn } = lane;
      const isKnown = this.#clogged.some(
        (each) => each.turn === turn && each.tier === tier && each.namespace === namespace,
      );
      if (work && !isKnown && this.#orders.pauseOf(work)?.type)
        this.#clogged.push({ namespace, consumer, tier, turn });
    }
    return claimed.map((each) => {
      const onEnded = each.lane.ownTier === TIER.suspect ? endTrial : undefined;
      return { ...each, claimedAt, claimedUs: each.lane.startedUs, isLapsed: false, onEnded };
    });
  }

  /** One page in a round, so that the other turns go on. */
  async #unclog(): Promise<void> {
    const turn = this.#clogged.shift();
    if (!turn) return;
    const hasMore = await this.#database.write(
      (now) => park(turn, this.#orders.pauses, now()),
      this.#limits.timeoutMs,
    );
    if (hasMore) this.#clogged.push(turn);
  }

  async #settle(
    turns: Turn[],
    lease: Omit<Claim, 'takes'>,
  ): Promise<{ starts: Start[]; woken: number }> {
    const claimedAt = performance.now();
    const { lapsed, woken, nowUs } = await this.#database.write(
      (now) => settleOverdue(turns, lease, now),
      this.#limits.timeoutMs,
    );
    return {
      woken,
      starts: lapsed.map((each) => ({ ...each, claimedAt, claimedUs: nowUs, isLapsed: true })),
    };
  }
}
