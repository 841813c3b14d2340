// What runs next. Tiers go in their order. Within one, namespaces take turns, and so do tenants.
import type { Database } from '../database.ts';
import type { Claimed, Head, Line, Take } from '../storage.ts';
import type { Crews } from './crews.ts';
import { BY_TIME, crewOf, TIER, tenantOf } from './lanes.ts';
import type { MissingKeys } from './missing-keys.ts';
import type { Orders } from './orders.ts';
import { isParkedUntilRetry } from './parking.ts';
import type { Turn } from './pauses.ts';

// A plan spares most claims a look at the queue. A tenant that is not in it waits until it ends.
const PLANNED_STARTS = 30;
const PLAN_LIFE_MS = 100;
// For a first look at a line, and for the paused types.
const WIDE_LOOK = 1_000;

const WORK_TIERS: number[] = [TIER.suspect, TIER.fresh, TIER.replayed];

interface Scheduling {
  database: Database;
  crews: Crews;
  orders: Orders;
  missingKeys: MissingKeys;
  /** How many more of a tenant's events may start. */
  roomOf(tenant: string): number;
}

interface Outlook {
  takes: Take[];
  /** The turns in which a lease, a sleep or a pause has ended. */
  overdue: Turn[];
  /** How long until the next one does. */
  quietMs: number;
}

type HeadsOf = (namespace: string, tier: number) => Head[];

const lineIdOf = ({ namespace, tier }: Pick<Turn, 'namespace' | 'tier'>): string =>
  `${tier} ${namespace}`;

export class Scheduler {
  readonly #parts: Scheduling;
  readonly #namespaces: string[];
  readonly #timeoutMs: number;
  /** The turn that each line served last. */
  readonly #cursors = new Map<string, string>();
  /** One entry for each start. */
  #plan: Turn[] = [];
  #plannedAt = 0;

  constructor(parts: Scheduling, namespaces: string[], timeoutMs: number) {
    this.#parts = parts;
    this.#namespaces = [...namespaces];
    this.#timeoutMs = timeoutMs;
  }

  /** Chooses where up to `room` lanes are to come from. At most one of them is a suspect. */
  async next(room: number, mayTrySuspect: () => boolean): Promise<Outlook> {
    const isPlanned =
      this.#plan.length >= room && performance.now() - this.#plannedAt < PLAN_LIFE_MS;
    const takes = isPlanned ? this.#deal(room) : [];
    if (takes.length > 0) return { takes, overdue: [], quietMs: Infinity };
    const timers = await this.#replan(room, mayTrySuspect);
    return { takes: this.#deal(room), ...timers };
  }

  /** Turns have run dry if a claim got less than it asked for, so the plan is out of date. */
  took(takes: Take[], claimed: Claimed[]): void {
    if (claimed.length < takes.reduce((sum, { limit }) => sum + limit, 0)) this.#plan = [];
  }

  #deal(room: number): Take[] {
    const takes = new Map<string, Take>();
    const dealt = new Map<string, number>();
    for (let left = room; left > 0 && this.#plan.length > 0; ) {
      const turn = this.#plan.shift() as Turn;
      const tenant = tenantOf(turn.turn);
      const count = dealt.get(tenant) ?? 0;
      if (count >= this.#roomIn(turn)) continue;
      const id = `${lineIdOf(turn)}\0${turn.turn}`;
      takes.set(id, { ...turn, limit: (takes.get(id)?.limit ?? 0) + 1 });
      dealt.set(tenant, count + 1);
      this.#cursors.set(lineIdOf(turn), turn.turn);
      left--;
    }
    const last = this.#namespaces.indexOf([...takes.values()].at(-1)?.namespace ?? '');
    this.#namespaces.push(...this.#namespaces.splice(0, last + 1));
    return [...takes.values()];
  }

  #roomIn({ namespace, consumer, turn }: Turn): number {
    const tenant = tenantOf(turn);
    return this.#parts.orders.pauses.holding({ namespace, consumer, tenant })
      ? 0
      : this.#parts.roomOf(tenant);
  }

  async #replan(room: number, mayTrySuspect: () => boolean): Promise<Omit<Outlook, 'takes'>> {
    const size = Math.max(room, PLANNED_STARTS);
    // Turns that this worker must pass over may hide others behind them.
    for (let limit = size; ; limit *= 4) {
      const { headsOf, nowUs } = await this.#survey(limit);
      const [suspect = [], fresh = [], replayed = []] = await Promise.all(
        WORK_TIERS.map((tier) => this.#open(tier, headsOf)),
      );
      const isHiding = (tier: number, open: Turn[][]): boolean =>
        this.#namespaces.some(
          (name) =>
            headsOf(name, tier).length >= limit && !open.some(([turn]) => turn?.namespace === name),
        );
      if (isHiding(TIER.fresh, fresh) || (fresh.length === 0 && isHiding(TIER.replayed, replayed)))
        continue;

      // Replays are not planned ahead, so that a new event never waits behind one.
      const work = fresh.length > 0 ? inTurns(fresh, size) : inTurns(replayed, room);
      const first = suspect.length > 0 && mayTrySuspect() ? inTurns(suspect, 1) : [];
      this.#plan = [...first, ...work];
      this.#plannedAt = fresh.length > 0 ? performance.now() : -Infinity;
      return this.#timers(headsOf, nowUs);
    }
  }

  async #survey(limit: number): Promise<{ headsOf: HeadsOf; nowUs: number }> {
    const { database, orders } = this.#parts;
    const { consumer } = orders;
    const lines = this.#namespaces.flatMap((namespace) => {
      const isShut =
        !orders.isOpen(namespace) || orders.pauses.holding({ namespace, consumer, tenant: null });
      return [TIER.held, TIER.asleep, TIER.parked, ...(isShut ? [] : WORK_TIERS)].map(
        (tier): Line => {
          const afterTurn = this.#cursors.get(lineIdOf({ namespace, tier }));
          const isWide = afterTurn === undefined || tier === TIER.parked;
          return {
            namespace,
            consumer,
            tier,
            afterTurn: afterTurn ?? '',
            limit: Math.max(limit, isWide ? WIDE_LOOK : 0),
          };
        },
      );
    });
    const { heads, nowUs } = await database.survey(lines, this.#timeoutMs);
    const byLine = new Map(
      lines.map((line, index) => [lineIdOf(line), this.#fromCursor(line, heads[index] ?? [])]),
    );
    return { headsOf: (namespace, tier) => byLine.get(lineIdOf({ namespace, tier })) ?? [], nowUs };
  }

  /** A new worker begins with the turn that has waited longest, or short drains would serve only the first names. */
  #fromCursor(line: Line, heads: Head[]): Head[] {
    if (heads.length === 0 || !WORK_TIERS.includes(line.tier) || this.#cursors.has(lineIdOf(line)))
      return heads;
    const oldest = heads.indexOf(
      heads.reduce((first, head) => (head.dueUs < first.dueUs ? head : first)),
    );
    this.#cursors.set(lineIdOf(line), heads[oldest - 1]?.turn ?? '');
    return [...heads.slice(oldest), ...heads.slice(0, oldest)];
  }

  /** The turns that this worker may take from, for each namespace that has any. */
  async #open(tier: number, headsOf: HeadsOf): Promise<Turn[][]> {
    const { crews, orders, missingKeys } = this.#parts;
    const open: Turn[][] = [];
    for (const namespace of this.#namespaces) {
      const turns = headsOf(namespace, tier)
        .filter(({ turn }) => !missingKeys.shuts(turn))
        .map(({ turn }) => ({
          namespace,
          consumer: orders.consumer,
          tier,
          turn,
        }));
      const isLeft = turns.some(({ turn }) => !['', crews.own].includes(crewOf(turn)));
      const others = isLeft ? await crews.others(namespace) : [];
      const own = turns.filter(
        (turn) => !others.includes(crewOf(turn.turn)) && this.#roomIn(turn) > 0,
      );
      if (own.length > 0) open.push(own);
    }
    return open;
  }

  #timers(headsOf: HeadsOf, nowUs: number): Omit<Outlook, 'takes'> {
    const { consumer, pauses } = this.#parts.orders;
    const overdue: Turn[] = [];
    let { quietMs } = pauses;
    for (const namespace of this.#namespaces) {
      for (const tier of [TIER.held, TIER.asleep]) {
        const dueUs = headsOf(namespace, tier)[0]?.dueUs ?? Infinity;
        if (dueUs < nowUs) overdue.push({ namespace, consumer, tier, turn: BY_TIME });
        quietMs = Math.min(quietMs, (dueUs - nowUs) / 1000);
      }
      for (const { turn, dueUs } of headsOf(namespace, TIER.parked)) {
        const retryUs = isParkedUntilRetry(turn) ? dueUs : Infinity;
        if (retryUs < nowUs || !pauses.has(crewOf(turn)))
          overdue.push({ namespace, consumer, tier: TIER.parked, turn });
        quietMs = Math.min(quietMs, (retryUs - nowUs) / 1000);
      }
    }
    return { overdue, quietMs };
  }
}

/** Deals out `count` starts: to each namespace in turn, and within it to each tenant. */
function inTurns(namespaces: Turn[][], count: number): Turn[] {
  return Array.from({ length: namespaces.length && count }, (_, n) => {
    const turns = namespaces[n % namespaces.length] as Turn[];
    return turns[Math.floor(n / namespaces.length) % turns.length] as Turn;
  });
}
