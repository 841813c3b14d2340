// The inbox's tables, as core reads and writes them. `Us` is Unix microseconds, `At` milliseconds.
import { Table } from '../db/table.ts';
import type { Outcome } from '../observe/result.ts';
import type { StoredOrigin } from './log/origin.ts';

export const STATES = [
  'waiting',
  'running',
  'done',
  'ignored',
  'failed',
  'dismissed',
  'erased',
] as const;

export type EventState = (typeof STATES)[number];

/** Every index of the jobs repeats it, so it is stored as short as can be. */
export const DEFAULT_CONSUMER = '';
/** Has the job of an event that no consumer takes. */
export const NOBODY = '*';

/** An event as it arrived. Its text is bounded, and safe for any database. Erasing blanks some. */
export interface LogRow {
  /** A digest of the key, which outlives erasure. */
  ref: string;
  key: string | null;
  namespace: string;
  tenant: string | null;
  provider: string;
  id: string | null;
  idDigest: string | null;
  /** Whether the id and the key quote the payload, so that erasing must blank them. */
  isIdPrivate: boolean;
  type: string;
  subject: string | null;
  occurredAt: string | null;
  sequence: number | null;
  receivedUs: number;
  deliveryId: DeliveryId | null;
  origin: StoredOrigin;
  isBatched: boolean;
  /** The size of its delivery's body, or in a batch of its own payload. */
  bytes: number;
  /** JSON of whatever the columns and the body do not give exactly. */
  extra: string | null;
  /** Names the span of its delivery, if the receiver was instrumented. */
  trace: string | null;
}

export type DeliveryId = string | number;

export interface DeliveryRow {
  id: DeliveryId;
  secretMark: string;
  url: string | null;
  /** JSON. Null once the delivery is erased, as are `url` and `body`. Empty if it was never kept. */
  headers: string | null;
  body: Uint8Array | null;
}

/** A delivery holds an event. An event that came alone, and only once, needs no such row. */
export interface CopyRow {
  ref: string;
  deliveryId: DeliveryId;
  receivedUs: number;
  /** How the delivery got in, which may not be how the event did. */
  origin: StoredOrigin;
}

/** What one consumer has made of an event. It repeats the columns that filters and the queue need. */
export interface JobRow
  extends Pick<LogRow, 'ref' | 'namespace' | 'tenant' | 'type' | 'receivedUs'> {
  consumer: string;
  /** The same for the events of one subject. Null in a tombstone of format 1. */
  lane: string | null;
  /** Sorts as `compareEvents` does. */
  rank: string;
  /** Never stored as `running`: the lane's row says that, so a claim need not write this one. */
  state: EventState;
  /** How many have ended since it was last queued. */
  attempts: number;
  /** When its retry is due. 0 once nothing holds it back. */
  dueUs: number;
  changedUs: number;
  /** The start of the attempt that finished it. That attempt has no row in `history`. */
  startedUs: number | null;
  /** The crews that have no handler for it, and `!` if its last attempt died, joined by spaces. */
  passedBy: string | null;
  /** When a handler first put it off. */
  putOffUs: number | null;
  /** Why it is not done: a digest of its last error, or its type if it is ignored. */
  cause: string | null;
}

/** Where a lane stands in the queue. `queue/lanes.ts` gives the tiers and turns their meaning. */
export interface Place {
  tier: number;
  turn: string;
  /** The order within a turn. For a held lane, the end of its lease. */
  dueUs: number;
}

/** A subject, or an event without one, that has waiting jobs. It runs one of them at a time. */
export interface LaneRow extends Place {
  lane: string;
  consumer: string;
  namespace: string;
  /** The tier that it returns to when it has been held or asleep. */
  ownTier: number;
  ownTurn: string;
  /** The first tier that a job has asked for since the last claim. */
  wokenTier: number | null;
  /** This and the rest are set while a worker holds it. */
  token: string | null;
  /** The job that is running. */
  ref: string | null;
  startedUs: number | null;
}

export interface AttemptRow {
  id: number;
  ref: string;
  consumer: string;
  attempt: number;
  startedUs: number;
  endedUs: number;
  outcome: Outcome;
  error: string | null;
}

/** A change to a count. Rows are only added, so that no writer waits for another. */
export interface TotalRow extends Pick<JobRow, 'namespace' | 'consumer' | 'state'> {
  count: number;
  lastReceivedUs: number | null;
}

export interface WorkerRow {
  namespace: string;
  consumer: string;
  id: string;
  crew: string;
  expiresUs: number;
}

export interface ConsumerRow {
  namespace: string;
  consumer: string;
  isRemoved: boolean;
  /** Where its backfill begins. */
  fromUs: number;
  /** Whether that was given as a date, so that it wants no earlier event even if one comes later. */
  isFromDate: boolean;
  /** The last event that its sweep has passed. */
  sweptUs: number;
  sweptRef: string;
  /** Where the sweep ends. Null once it has. */
  sweepToUs: number | null;
}

/** In its scope, null is any. */
export interface PauseRow {
  id: string;
  namespace: string;
  consumer: string | null;
  tenant: string | null;
  type: string | null;
  isAutomatic: boolean;
  actor: string | null;
  reason: string | null;
  sinceUs: number;
  untilUs: number | null;
}

/** A change that somebody asked for. */
export interface ActionRow {
  id: number;
  kind: 'replay' | 'erase' | 'dismiss' | 'pause' | 'resume' | 'removeConsumer' | 'recover' | 'add';
  actor: string;
  tenant: string | null;
  /** JSON. */
  details: string;
  state: 'running' | 'clearing' | 'done' | 'stopped';
  count: number;
  startedAt: number;
  updatedAt: number;
}

/** A replay, a dismissal or an erasure, from its counting until a day after its end. */
export interface PlanRow {
  id: string;
  kind: 'replay' | 'dismiss' | 'erase';
  state: 'counting' | 'ready' | ActionRow['state'];
  /** JSON: its filter as the record has it, the states that it acts on, and what it has counted. */
  details: string;
  /** A digest of a replay's filter, for as long as the same call must go on with this one. */
  call: string | null;
  isResetting: boolean;
  /** Whether a caller waits for its end, and would repeat the call if it did not see that. */
  isAwaited: boolean;
  pages: number;
  nextPage: number;
  count: number;
  actionId: number | null;
  plannedUs: number;
  updatedUs: number;
}

/** A page of what a plan will touch. */
export interface TargetRow {
  planId: string;
  page: number;
  /** JSON of refs and ids, which quote no payload. */
  targets: string;
}

/** How many of one tenant's events an action has changed that did not name a tenant. */
export interface ShareRow {
  tenant: string;
  actionId: number;
  count: number;
}

export interface ChangeRow {
  ref: string;
  actionId: number;
  changedAt: number;
}

/** A key that has encrypted rows. */
export interface KeyRow {
  id: string;
  sinceUs: number;
}

export interface RefusalRow {
  hour: number;
  namespace: string;
  code: string;
  /** Empty if none is known. */
  tenant: string;
  count: number;
  lastAt: number;
}

/** A refused delivery that a recheck may let in. `held/rows.ts` reads it. */
export interface HeldRow {
  /** A digest of `likeness` and of its signature. */
  id: string;
  /** The same for the retries of one delivery. */
  likeness: string;
  namespace: string;
  /** Empty for none. */
  tenant: string;
  heldUs: number;
  expiresUs: number;
  bytes: number;
  /** Its signature has matched, but it could not be read. */
  isSigned: boolean;
  isErased: boolean;
  /** Marks of the last few secrets that it was checked with. */
  met: string;
  body: Uint8Array;
}

/** The processes that watch under one name take turns. */
export interface WatchRow {
  name: string;
  /** Says whose turn it is. */
  token: string;
  /** When the next turn may begin. */
  dueUs: number;
}

/** A problem that a watch has told of, and whose end it has not. */
export interface ProblemRow {
  watch: string;
  key: string;
  /** JSON of the problem as it was told. */
  details: string;
}

export const logTable: Table<LogRow> = new Table('log', ['ref']);
export const deliveryTable: Table<DeliveryRow, 'id'> = new Table('deliveries', ['id']);
export const copyTable: Table<CopyRow> = new Table('copies', ['ref', 'deliveryId']);
export const jobTable: Table<JobRow> = new Table('jobs', ['ref', 'consumer']);
export const laneTable: Table<LaneRow> = new Table('queue', ['lane', 'consumer']);
export const historyTable: Table<AttemptRow, 'id'> = new Table('history', ['id']);
export const totalTable: Table<TotalRow> = new Table('totals', []);
export const workerTable: Table<WorkerRow> = new Table('workers', ['namespace', 'consumer', 'id']);
export const consumerTable: Table<ConsumerRow> = new Table('consumers', ['namespace', 'consumer']);
export const pauseTable: Table<PauseRow> = new Table('pauses', ['id']);
export const heldTable: Table<HeldRow> = new Table('held', ['id']);
export const keyTable: Table<KeyRow> = new Table('keys', ['id']);
export const actionTable: Table<ActionRow, 'id'> = new Table('actions', ['id']);
export const planTable: Table<PlanRow> = new Table('plans', ['id']);
export const targetTable: Table<TargetRow> = new Table('targets', ['planId', 'page']);
export const shareTable: Table<ShareRow> = new Table('shares', ['tenant', 'actionId']);
export const formatTable: Table<{ version: number; appliedUs: number }> = new Table('format', []);
export const changeTable: Table<ChangeRow> = new Table('changes', ['ref', 'actionId']);
export const refusalTable: Table<RefusalRow> = new Table('refusals', [
  'hour',
  'namespace',
  'code',
  'tenant',
]);
export const watchTable: Table<WatchRow> = new Table('watches', ['name']);
export const problemTable: Table<ProblemRow> = new Table('problems', ['watch', 'key']);
/** It is shared with the stores. */
export const markerTable: Table<{ key: string }> = new Table('markers', ['key']);
