// Each page of a plan commits together with the plan's progress. So it runs once, and any process
// can go on with it, even while another does.
import type { Program } from '../../../db/operations.ts';
import { toMs } from '../../../lib/microseconds.ts';
import { nextTurn } from '../../../lib/next-turn.ts';
import { eraseHeld } from '../../held/erase.ts';
import { blankDeliveries } from '../../log/shared-bodies.ts';
import { labeller, withJobs } from '../../queue/jobs.ts';
import type { Clock, InboxStorage } from '../../storage.ts';
import {
  actionTable,
  historyTable,
  type JobRow,
  jobTable,
  type PlanRow,
  planTable,
  targetTable,
} from '../../tables.ts';
import { countErasedHeld, logAction, logChanges } from '../actions.ts';
import { blankIds, EFFECTS } from './effects.ts';
import { type PlanDetails, removePlan } from './plan.ts';
import { jobIdOf, refIn, type Targets } from './targets.ts';

export interface Consent {
  by?: string | undefined;
  reason?: string | undefined;
  resetOnce?: boolean | undefined;
}

interface Performing {
  /** Asked before each page. */
  mustStop?(): boolean;
  onPage(plan: PlanRow): void;
}

const QUIET_US = 2_000_000;
const KEPT_US = 24 * 60 * 60 * 1_000_000;
const MAX_AT_A_TIME = 20;

/** Lets a plan run, on record under the first name that it is given. */
export function* begin(
  id: string,
  { by, reason, resetOnce = false }: Consent,
  isAwaited: boolean,
  now: Clock,
): Program<PlanRow | undefined> {
  const [plan] = yield* planTable.select({ where: { id }, lock: 'wait' });
  if (!plan || !['ready', 'running', 'stopped'].includes(plan.state)) return plan;
  const begun = plan.state === 'ready' ? { ...plan, isResetting: resetOnce, isAwaited } : plan;
  const { filter, planned }: PlanDetails = JSON.parse(plan.details);
  const rest = { resetOnce: begun.isResetting, planned: planned - plan.count };
  const call = { kind: plan.kind, by, reason, filter, ...rest };
  const actionId = plan.actionId ?? (yield* logAction(call, 'running', now)) ?? null;
  return yield* advance(begun, { state: 'running', actionId }, now);
}

export const hasExpired = ({ state, updatedUs }: PlanRow, nowUs: number): boolean =>
  state !== 'running' && state !== 'clearing' && updatedUs < nowUs - KEPT_US;

/** Resolves to the plan as it last saw it. */
export async function perform(
  storage: InboxStorage,
  begun: PlanRow,
  { mustStop, onPage }: Performing,
): Promise<PlanRow> {
  const { id, kind } = begun;
  const end = kind === 'erase' && storage.scrub ? 'clearing' : 'done';
  let plan = begun;
  while (plan.state === 'running' && !mustStop?.()) {
    // It is gone if its caller has seen it end.
    plan = (await storage.write((now) => changeNextPage(id, end, now))) ?? {
      ...plan,
      state: 'done',
    };
    onPage(plan);
    await nextTurn();
  }
  if (plan.state !== 'clearing') return plan;
  await storage.scrub?.();
  await storage.write((now) => move(id, 'clearing', 'done', now));
  return { ...plan, state: 'done' };
}

export function* move(
  id: string,
  from: PlanRow['state'],
  state: PlanRow['state'],
  now: Clock,
): Program {
  const [plan] = yield* planTable.select({ where: { id }, lock: 'wait' });
  if (plan?.state === from) yield* advance(plan, { state }, now);
}

function* changeNextPage(
  id: string,
  end: PlanRow['state'],
  now: Clock,
): Program<PlanRow | undefined> {
  const [plan] = yield* planTable.select({ where: { id }, lock: 'wait' });
  if (plan?.state !== 'running') return plan;
  const [page] = yield* targetTable.select({ where: { planId: id, page: plan.nextPage } });
  const changed = page ? yield* change(plan, JSON.parse(page.targets), now) : [];
  if (plan.actionId !== null) yield* logChanges(plan.actionId, changed, now);
  const nextPage = plan.nextPage + 1;
  const state = nextPage < plan.pages ? 'running' : end;
  return yield* advance(plan, { state, nextPage, count: plan.count + changed.length }, now);
}

function* change(plan: PlanRow, targets: Targets, now: Clock): Program<JobRow[]> {
  const { states }: PlanDetails = JSON.parse(plan.details);
  const planned = new Set(targets.jobs);
  // An erasure is about events, and so takes all their jobs.
  const idOf = (job: JobRow): string => (plan.kind === 'erase' ? job.ref : jobIdOf(job));

  const changed = yield* withJobs(targets.jobs.map(refIn), now, ({ jobs, lanes }) => {
    const still = jobs
      .map(labeller(lanes))
      .filter((job) => planned.has(jobIdOf(job)) && states.includes(job.state));
    const ids = new Set(still.map(idOf));
    return EFFECTS[plan.kind].apply(
      { jobs: jobs.filter((job) => ids.has(idOf(job))), lanes },
      plan,
      now,
    );
  });
  const { bodies = [], errors = [], quoting = [], held = [], prints = {} } = targets;
  const erased = { filter: { state: 'erased' }, columns: ['ref'] } as const;
  yield* blankIds(yield* jobTable.select({ where: { ref: quoting }, ...erased }));
  yield* blankDeliveries(bodies);
  const heldCount = yield* eraseHeld(held, prints);
  if (plan.actionId !== null && heldCount > 0) yield* countErasedHeld(plan.actionId, heldCount);
  yield* historyTable.blank({ ref: errors.map(({ ref }) => ref), id: errors.map(({ id }) => id) }, [
    'error',
  ]);
  return changed;
}

function* advance(plan: PlanRow, changes: Partial<PlanRow>, now: Clock): Program<PlanRow> {
  const next = { ...plan, ...changes, updatedUs: now() };
  if (next.state === 'done' && !next.isAwaited) next.call = null;
  yield* planTable.put([next]);
  const { actionId: id, state, updatedUs } = next;
  if (id !== null && state !== 'counting' && state !== 'ready') {
    yield* actionTable.update({ id }, { state, updatedAt: toMs(updatedUs) });
  }
  return next;
}

/**
 * Goes on with the plans that were cut off, and deletes those that nobody needs any more. Resolves
 * to whether one is still under way.
 */
export async function tendPlans(storage: InboxStorage, performing: Performing): Promise<boolean> {
  const { open, stale, nowUs } = await storage.read(function* (now) {
    const inStates = (states: PlanRow['state'][], below: number): Program<PlanRow[]> =>
      planTable.select({ where: { state: states, updatedUs: { below } }, limit: MAX_AT_A_TIME });
    return {
      open: yield* inStates(['running', 'clearing'], Number.MAX_SAFE_INTEGER),
      stale: yield* inStates(['counting', 'ready', 'stopped', 'done'], now() - KEPT_US),
      nowUs: now(),
    };
  });
  for (const { id, updatedUs } of stale) {
    await storage.write(function* () {
      const [plan] = yield* planTable.select({ where: { id }, lock: 'wait' });
      if (plan?.updatedUs === updatedUs) yield* removePlan(id);
    });
  }
  const cutOff = open.filter(({ updatedUs }) => updatedUs < nowUs - QUIET_US);
  const errors: unknown[] = [];
  for (const plan of cutOff) await perform(storage, plan, performing).catch((e) => errors.push(e));
  if (errors.length > 0) throw errors[0];
  return open.length > cutOff.length || Math.max(open.length, stale.length) === MAX_AT_A_TIME;
}
