// A change is counted first, and what it will touch is written down. Nothing else is ever touched.
import { randomUUID } from 'node:crypto';
import type { Program } from '../../../db/operations.ts';
import { toDate } from '../../../lib/microseconds.ts';
import { digestOf } from '../../../lib/storable.ts';
import type { InboxStorage } from '../../storage.ts';
import {
  type EventState,
  type PlanRow,
  planTable,
  type TargetRow,
  targetTable,
} from '../../tables.ts';
import { type RecordedFilter, toRecorded } from '../actions.ts';
import { type InboxFilter, toSelection } from '../filter.ts';
import { refsOf } from '../scan.ts';
import { type ChangeKind, EFFECTS } from './effects.ts';
import { jobIdOf, type Page, targetsOf, withoutPlanned } from './targets.ts';
import { Bystanders } from './traces.ts';

export interface PlanDetails {
  filter: RecordedFilter;
  /** An event that has left these by its turn is left alone. */
  states: readonly EventState[];
  /** How many events it will change. Except for an erasure, each consumer's counts. */
  planned: number;
  /** How many other events an erasure leaves without their signed body. */
  losingSignature: number;
  /** How many batch bodies, and errors and ids of other events, hold what is being erased. */
  traces: number;
  /** How many held deliveries an erasure takes. */
  held: number;
  /** The refs of the newest few. */
  sample: string[];
}

export interface Plan extends PlanDetails, Pick<PlanRow, 'id' | 'kind' | 'state' | 'count'> {
  updatedAt: Date;
}

export interface PlanOptions {
  /** The id of an earlier plan, whose events are left out. */
  except?: string | undefined;
  signal?: AbortSignal | undefined;
  /** Called now and then during a long count, once the plan can be read by its id. */
  onProgress?: ((plan: Plan) => void) | undefined;
}

const SAMPLE_SIZE = 5;
const MAX_UNSAVED_PAGES = 40;
const SAVE_EVERY_MS = 500;

export function toPlan({ id, kind, state, count, details, updatedUs }: PlanRow): Plan {
  return { id, kind, state, count, ...JSON.parse(details), updatedAt: toDate(updatedUs) };
}

export async function makePlan(
  storage: InboxStorage,
  kind: ChangeKind,
  filter: InboxFilter,
  { except, signal, onProgress }: PlanOptions,
): Promise<PlanRow> {
  const plannedUs = await storage.read(timeNow);
  const { states } = toSelection(filter, EFFECTS[kind].states);
  const counts = { planned: 0, losingSignature: 0, traces: 0, held: 0 };
  const details: PlanDetails = { filter: toRecorded(filter), states, ...counts, sample: [] };
  const bystanders = new Bystanders();
  const [id, call] = [randomUUID(), kind === 'replay' ? callOf(filter) : null];
  const unsaved: TargetRow[] = [];
  let [pages, savedAt] = [0, performance.now()];

  async function save(state: PlanRow['state']): Promise<PlanRow> {
    const start = { isResetting: false, isAwaited: false, nextPage: 0, count: 0, actionId: null };
    const known = { id, kind, state, call, pages, plannedUs, details: JSON.stringify(details) };
    const rows = unsaved.splice(0);
    savedAt = performance.now();
    return storage.write(function* (now) {
      const row = { ...known, ...start, updatedUs: now() };
      yield* planTable.put([row]);
      yield* targetTable.add(rows);
      return row;
    });
  }

  async function add({ jobs, ...rest }: Page): Promise<void> {
    const refs = refsOf(jobs);
    const { bodies = [], errors = [], quoting = [], held = [] } = rest;
    const erased = new Set(refs);
    const others = [...errors.map(({ ref }) => ref), ...quoting].filter((ref) => !erased.has(ref));
    const traces = bodies.length + others.length;
    if (refs.length + traces + held.length === 0) return;
    if (kind === 'erase') await bystanders.add(storage, jobs, bodies);
    details.planned += kind === 'erase' ? refs.length : jobs.length;
    details.losingSignature = bystanders.count;
    details.traces += traces;
    details.held += held.length;
    details.sample = [...refs.reverse(), ...details.sample].slice(0, SAMPLE_SIZE);
    const targets = JSON.stringify({ jobs: jobs.map(jobIdOf), ...rest });
    unsaved.push({ planId: id, page: pages++, targets });
  }

  const all = targetsOf(storage, kind, filter, signal);
  for await (const page of except === undefined ? all : withoutPlanned(storage, except, all)) {
    await add(page);
    if (unsaved.length < MAX_UNSAVED_PAGES && performance.now() - savedAt < SAVE_EVERY_MS) continue;
    const saved = await save('counting');
    onProgress?.(toPlan(saved));
  }
  return save('ready');
}

// biome-ignore lint/correctness/useYield: a transaction that only asks for the database's time
function* timeNow(now: () => number): Program<number> {
  return now();
}

const callOf = (filter: InboxFilter): string => digestOf(JSON.stringify(toSelection(filter)));

/** A replay of the same filter that has begun, and whose end nobody has seen. */
export async function unfinishedReplay(
  storage: InboxStorage,
  filter: InboxFilter,
  isResetting?: boolean,
): Promise<PlanRow | undefined> {
  const where = { call: callOf(filter) };
  const begun = { state: ['running', 'stopped', 'done'] as const, isResetting };
  const rows = await storage.read(() => planTable.select({ where, filter: begun, limit: 1 }));
  return rows[0];
}

export function* removePlan(id: string): Program {
  yield* planTable.remove({ id });
  yield* targetTable.remove({ planId: id });
}
