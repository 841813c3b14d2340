// Replaying, dismissing and erasing: in one call, or in two for a person who is asked in between.
import { checkOptions } from '../../../lib/check-options.ts';
import { aName, oneOf, type Rule } from '../../../lib/rules.ts';
import { toColumn } from '../../../lib/storable.ts';
import type { InboxStorage } from '../../storage.ts';
import { type PlanRow, planTable } from '../../tables.ts';
import { logAction, toRecorded } from '../actions.ts';
import { COUNT_RULES, type CountOptions } from '../count.ts';
import { checkStrictFilter, type InboxFilter, refuseMixUps, UNERASED } from '../filter.ts';
import { countTargets } from './dry-run.ts';
import type { ChangeKind } from './effects.ts';
import { begin, type Consent, hasExpired, move, perform, tendPlans } from './perform.ts';
import {
  makePlan,
  type Plan,
  type PlanOptions,
  removePlan,
  toPlan,
  unfinishedReplay,
} from './plan.ts';

export interface ChangeOptions extends CountOptions {
  /** Who asked for it. With this the call is recorded, in `actions()` and with each event. */
  by?: string | undefined;
  /** Changes nothing, and resolves to how many events it would change. */
  dryRun?: boolean | undefined;
}

export interface ReplayOptions extends ChangeOptions {
  /** Lets the `once` steps that have finished run again. */
  resetOnce?: boolean | undefined;
}

export interface DismissOptions extends ChangeOptions {
  /** Kept in `actions()`, and with each event. */
  reason?: string | undefined;
}

const MAX_UNFINISHED = 1_000;

const aFlag = oneOf(true, false);

const CONSENT_RULES: Record<ChangeKind, Record<string, Rule>> = {
  replay: { resetOnce: aFlag, by: aName },
  dismiss: { reason: aName, by: aName },
  erase: { by: aName },
};

export const CHANGES: unique symbol = Symbol.for('hookonce.changes');

/** For the dashboard and the command line. */
export const changesOf = (inbox: object): Changes => (inbox as { [CHANGES]: Changes })[CHANGES];

export class Changes {
  readonly #storage: InboxStorage;
  readonly #onPage: () => void;
  readonly #flushHeld: () => Promise<void>;

  constructor(storage: InboxStorage, onPage: () => void, flushHeld: () => Promise<void>) {
    this.#storage = storage;
    this.#onPage = onPage;
    this.#flushHeld = flushHeld;
  }

  /** Resolves to how many events have been changed since it was called. */
  async make(
    kind: ChangeKind,
    filter: InboxFilter,
    options: ReplayOptions & DismissOptions = {},
  ): Promise<number> {
    checkFilter(kind, filter);
    checkOptions(`${kind}()`, options, { ...CONSENT_RULES[kind], dryRun: aFlag, ...COUNT_RULES });
    const { dryRun, signal, resetOnce = false } = options;
    const storage = this.#storage;
    if (kind === 'erase') await this.#flushHeld();
    if (dryRun) return countTargets(storage, kind, filter, signal);

    const earlier = kind === 'replay' && (await unfinishedReplay(storage, filter, resetOnce));
    const plan = earlier || (await this.#planOrRecord(kind, filter, options));
    const changed = await this.#performAwaited(plan, options);
    if (kind !== 'erase' || toPlan(plan).held === 0) return changed;

    // A recheck may have turned one of the held deliveries into an event since the count.
    const events = { ...filter, state: UNERASED };
    const isAnyLeft = (await countTargets(storage, kind, events, signal)) > 0;
    return changed + (isAnyLeft ? await this.make(kind, events, options) : 0);
  }

  /** Counts, and changes nothing. If the same replay has been left unfinished, it gives that one. */
  async plan(kind: ChangeKind, filter: InboxFilter, options: PlanOptions = {}): Promise<Plan> {
    checkFilter(kind, filter);
    if (kind === 'erase') await this.#flushHeld();
    const earlier = kind === 'replay' ? await unfinishedReplay(this.#storage, filter) : undefined;
    if (earlier && earlier.state !== 'done') return toPlan(earlier);
    return toPlan(await makePlan(this.#storage, kind, filter, options));
  }

  /** A plan is kept for a day after its last change. */
  read(id: string): Promise<Plan | undefined> {
    return this.#storage.read(function* (now) {
      const [row] = yield* planTable.select({ where: { id: toColumn(id) } });
      return row && !hasExpired(row, now()) ? toPlan(row) : undefined;
    });
  }

  /** The erasures that have begun and not ended, so that some of what they erase may be left. */
  async unfinishedErasures(): Promise<Plan[]> {
    const where = { state: ['running', 'clearing', 'stopped'] as const };
    const search = { where, filter: { kind: 'erase' as const }, limit: MAX_UNFINISHED };
    return (await this.#storage.read(() => planTable.select(search))).map(toPlan);
  }

  /**
   * Makes the change, once however often this is called, and resolves to the plan at its end. If it
   * rejects after the plan has begun, `tend` goes on with it, in any process. Only `signal` stops it.
   */
  async confirm(
    { id, kind }: Pick<Plan, 'id' | 'kind'>,
    consent: Consent,
    { signal }: CountOptions = {},
  ): Promise<Plan | undefined> {
    checkOptions(`${kind}()`, consent, CONSENT_RULES[kind]);
    try {
      const end = await this.#performToEnd(toColumn(id), consent, false, signal);
      return end && toPlan(end);
    } catch (error) {
      if (!signal?.aborted) throw error;
      await this.#storage.write((now) => move(toColumn(id), 'running', 'stopped', now));
      return this.read(id);
    }
  }

  /** Goes on with what was cut off. Resolves to whether to call it again soon. */
  tend(mustStop?: () => boolean): Promise<boolean> {
    return tendPlans(this.#storage, { onPage: this.#onPage, ...(mustStop && { mustStop }) });
  }

  /** A call that is stopped while it counts is on record too. */
  async #planOrRecord(
    kind: ChangeKind,
    filter: InboxFilter,
    { signal, ...consent }: Consent & CountOptions,
  ): Promise<PlanRow> {
    try {
      return await makePlan(this.#storage, kind, filter, { signal });
    } catch (error) {
      const call = { kind, filter: toRecorded(filter), ...consent };
      if (signal?.aborted) await this.#storage.write((now) => logAction(call, 'stopped', now));
      throw error;
    }
  }

  async #performAwaited({ id, count }: PlanRow, options: Consent & CountOptions): Promise<number> {
    const storage = this.#storage;
    try {
      const end = await this.#performToEnd(id, options, true, options.signal);
      if (end?.isAwaited) await storage.write(() => removePlan(id));
      return (end?.count ?? count) - count;
    } catch (error) {
      // If this fails too, a worker goes on with it. The first error says why.
      await storage.write((now) => move(id, 'running', 'stopped', now)).catch(() => {});
      throw error;
    }
  }

  async #performToEnd(
    id: string,
    consent: Consent,
    isAwaited: boolean,
    signal?: AbortSignal,
  ): Promise<PlanRow | undefined> {
    const performing = { onPage: this.#onPage, mustStop: () => signal?.aborted === true };
    for (;;) {
      signal?.throwIfAborted();
      const begun = await this.#storage.write((now) => begin(id, consent, isAwaited, now));
      const plan = begun && (await perform(this.#storage, begun, performing));
      // Otherwise this call was aborted, or another that shares the plan was.
      if (plan?.state !== 'running' && plan?.state !== 'stopped') return plan;
    }
  }
}

function checkFilter(kind: ChangeKind, filter: InboxFilter): void {
  refuseMixUps(`${kind}()`, filter, [...Object.keys(CONSENT_RULES[kind]), 'dryRun', 'signal']);
  checkStrictFilter(`${kind}()`, filter);
  if (kind === 'erase' && 'consumer' in filter) {
    throw new TypeError(
      'Hookonce: erase() takes no `consumer`, because it erases an event for all of them. To set ' +
        "one consumer's events aside, use dismiss().",
    );
  }
  if (kind === 'erase' && !/[\p{L}\p{N}]/u.test(filter.text ?? 'none')) {
    throw new TypeError('Hookonce: the `text` of erase() must hold a letter or a digit.');
  }
}
