// The record of who changed what.

import type { Program } from '../../db/operations.ts';
import { givenTimeMs } from '../../event/time.ts';
import { checkOptions } from '../../lib/check-options.ts';
import { toMs } from '../../lib/microseconds.ts';
import { type Rule, wholeNumber } from '../../lib/rules.ts';
import { digestOf, storable, toColumn } from '../../lib/storable.ts';
import type { Clock, InboxStorage } from '../storage.ts';
import {
  type ActionRow,
  actionTable,
  changeTable,
  type EventState,
  type JobRow,
  shareTable,
} from '../tables.ts';
import { aScope, type InboxFilter } from './filter.ts';
import { refsOf } from './scan.ts';

/** A filter as the record has it. Its `key` becomes `ref`, and its times are ISO 8601. */
export interface RecordedFilter {
  ref?: string;
  namespace?: string;
  consumer?: string;
  tenant?: string | null;
  type?: string;
  cause?: string;
  state?: EventState[];
  since?: string;
  until?: string;
  /** These can name a person, so the record says only that they were used. */
  withheld?: (typeof WITHHELD)[number][];
}

/** A change that was made with `by`. */
export interface InboxAction {
  kind: ActionRow['kind'];
  by: string;
  reason?: string;
  filter: RecordedFilter;
  resetOnce: boolean;
  /**
   * `stopped` after an error or an abort. If its process dies, a worker goes on with it. An erasure
   * on SQLite is `clearing` while the write-ahead log still has the old bytes.
   */
  state: ActionRow['state'];
  /** How many events it set out to change, if that is not `count`. */
  planned?: number;
  /** How many events it has changed so far. */
  count: number;
  /** How many held deliveries an erasure has taken so far, if any. */
  held?: number;
  startedAt: Date;
  /** When it last changed an event, or ended. */
  updatedAt: Date;
}

export interface ActionsOptions {
  /** Only those that named this tenant, or changed its events. `count` is then of its events alone. */
  tenant?: string;
  /** Default 50, at most 1 000. */
  limit?: number | undefined;
  /** From the page before. */
  cursor?: string | undefined;
}

export interface ActionPage {
  items: InboxAction[];
  /** Set if there are more. */
  cursor: string | undefined;
}

export interface Call extends Pick<InboxAction, 'kind'> {
  resetOnce?: boolean;
  reason?: string | undefined;
  by?: string | undefined;
  filter: RecordedFilter;
  planned?: number;
}

const WITHHELD = ['id', 'subject', 'text'] as const;
export const MAX_REASON_LENGTH = 500;
const LATEST_DATE_MS = 8.64e15;

const aCursor: Rule = {
  expected: 'the `cursor` of an earlier page',
  accepts: (value) => typeof value === 'string' && /^\d{1,15}$/.test(value),
};

/** Makes the change. If somebody asked for it, that is on record before any event is touched. */
export async function recorded(
  storage: InboxStorage,
  call: Call,
  change: (actionId: number | null) => Promise<number>,
): Promise<number> {
  if (call.by === undefined) return change(null);
  const id = (await storage.write((now) => logAction(call, 'running', now))) as number;
  const end = (state: ActionRow['state']): Promise<unknown> =>
    storage.write((now) => actionTable.update({ id }, { state, updatedAt: toMs(now()) }));

  const count = await change(id).catch(async (error) => {
    // If this fails too, the record still shows that it never finished. The first error says why.
    await end('stopped').catch(() => {});
    throw error;
  });
  await end('done');
  return count;
}

/** Resolves to its id, unless it names neither a person nor a reason. */
export function* logAction(
  { kind, by, reason, filter, planned, resetOnce = false }: Call,
  state: ActionRow['state'],
  now: Clock,
): Program<number | undefined> {
  if (by === undefined && reason === undefined) return undefined;
  const details = JSON.stringify({
    filter,
    planned,
    resetOnce,
    reason: reason && storable(reason, MAX_REASON_LENGTH),
  });
  const at = toMs(now());
  const action = {
    kind,
    actor: toColumn(by ?? 'unnamed'),
    tenant: filter.tenant ?? null,
    details,
    state,
    count: 0,
    startedAt: at,
    updatedAt: at,
  };
  return (yield* actionTable.add([action], ['id']))[0]?.id;
}

export function* countChanges(id: number, count: number, now: Clock): Program {
  const [action] = yield* actionTable.select({ where: { id }, columns: ['count'] });
  yield* actionTable.update(
    { id },
    { count: (action?.count ?? 0) + count, updatedAt: toMs(now()) },
  );
}

export function* countErasedHeld(id: number, count: number): Program {
  for (const action of yield* actionTable.select({ where: { id }, columns: ['details'] })) {
    const { held = 0, ...details } = JSON.parse(action.details);
    yield* actionTable.update(
      { id },
      { details: JSON.stringify({ ...details, held: held + count }) },
    );
  }
}

/** In the commit that changes them. */
export function* logChanges(
  id: number,
  jobs: Pick<JobRow, 'ref' | 'tenant'>[],
  now: Clock,
): Program {
  yield* countChanges(id, jobs.length, now);
  yield* changeTable.put(
    refsOf(jobs).map((ref) => ({ ref, actionId: id, changedAt: toMs(now()) })),
  );

  const [action] = yield* actionTable.select({ where: { id }, columns: ['tenant'] });
  if (action?.tenant !== null) return;
  const counts = new Map<string, number>();
  const add = (tenant: string, count: number): unknown =>
    counts.set(tenant, count + (counts.get(tenant) ?? 0));
  for (const { tenant } of jobs) if (tenant !== null) add(tenant, 1);
  const each = [...counts.keys()].map((tenant) => ({ tenant, actionId: id }));
  for (const { tenant, count } of yield* shareTable.select({ each })) add(tenant, count);
  yield* shareTable.put([...counts].map(([tenant, count]) => ({ tenant, actionId: id, count })));
}

export function toRecorded(filter: InboxFilter): RecordedFilter {
  const kept: RecordedFilter = filter.key === undefined ? {} : { ref: digestOf(filter.key) };
  for (const name of ['ref', 'namespace', 'consumer', 'tenant', 'type', 'cause'] as const) {
    if (filter[name]) kept[name] = toColumn(filter[name]);
  }
  if (filter.tenant === null) kept.tenant = null;
  if (filter.state !== undefined) kept.state = [filter.state].flat();
  for (const name of ['since', 'until'] as const) {
    if (filter[name] === undefined) continue;
    kept[name] = new Date(
      Math.max(0, Math.min(givenTimeMs(filter[name]), LATEST_DATE_MS)),
    ).toISOString();
  }
  const withheld = WITHHELD.filter((name) => filter[name] !== undefined);
  return withheld.length > 0 ? { ...kept, withheld } : kept;
}

export async function actions(
  storage: InboxStorage,
  options: ActionsOptions = {},
): Promise<ActionPage> {
  checkOptions('actions()', options, {
    tenant: aScope,
    limit: wholeNumber(1, 1_000),
    cursor: aCursor,
  });
  const { tenant, limit = 50, cursor = Number.MAX_SAFE_INTEGER } = options;
  const older = { below: Number(cursor) };
  const page = { isDescending: true, limit: limit + 1 };
  const found = await storage.read(function* () {
    const where = { tenant: tenant && toColumn(tenant) };
    const own = yield* actionTable.select({
      where: { ...where, id: older },
      order: ['id'],
      ...page,
    });
    const all = new Map(own.map((row) => [row.id, toAction(row)]));
    if (tenant === undefined) return all;

    const search = { where: { ...where, actionId: older }, order: ['actionId'] as const };
    const shares = yield* shareTable.select({ ...search, ...page });
    const counts = new Map(shares.map(({ actionId, count }) => [actionId, count]));
    for (const row of yield* actionTable.select({ where: { id: [...counts.keys()] } })) {
      // How far it reached among other tenants is not this one's to know.
      const { planned: _, held: _held, ...action } = toAction(row);
      all.set(row.id, { ...action, count: counts.get(row.id) as number });
    }
    return all;
  });
  const rows = [...found].sort(([a], [b]) => b - a);
  return {
    items: rows.slice(0, limit).map(([, action]) => action),
    cursor: rows.length > limit ? String(rows[limit - 1]?.[0]) : undefined,
  };
}

function toAction({ kind, actor: by, details, state, count, ...row }: ActionRow): InboxAction {
  const times = { startedAt: new Date(row.startedAt), updatedAt: new Date(row.updatedAt) };
  const { planned = count, ...rest } = JSON.parse(details);
  return { kind, by, ...rest, ...(planned !== count && { planned }), state, count, ...times };
}
