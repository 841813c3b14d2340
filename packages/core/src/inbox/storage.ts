import type { Program } from '../db/operations.ts';
import type { MayBeUnreadable } from './encryption/unreadable.ts';
import type {
  AttemptRow,
  DeliveryId,
  DeliveryRow,
  JobRow,
  LaneRow,
  LogRow,
  Place,
} from './tables.ts';

/** The database's time in Unix microseconds. Each call gives a later one. */
export type Clock = () => number;

export type Transact = <Result>(
  program: (now: Clock) => Program<Result>,
  timeoutMs?: number,
) => Promise<Result>;

/** A step has finished if either marker exists. Only the first is written. */
export type Marker = [name: string, earlierName: string];

/** What a database does for an inbox. */
export interface InboxStorage<Tx = unknown> {
  /** The program sees the tables as they were at one moment. */
  read: Transact;
  /** The program commits whole, or not at all. */
  write: Transact;
  /** Runs `work` in one transaction with a marker that never expires, unless that exists. */
  once(marker: Marker, work: (tx: Tx) => unknown): Promise<boolean>;
  /** Writes that marker in the transaction of `query`, and answers whether it is new. */
  markOnce(
    marker: Marker,
    query: (sql: string, params: string[]) => unknown,
  ): boolean | Promise<boolean>;
  /** How concurrent calls are grouped. */
  grouping: { maxOut: number; isPerTurn?: boolean; blamesAnItem(error: unknown): boolean };
  /** For a server, where each operation is a round trip: the same steps, as one statement each. */
  steps?: Steps;
  /** Removes erased bytes from the database's own files. */
  scrub?(): Promise<void>;
  /** The same for the old bytes of rows that have been rewritten. It may stop all other work. */
  rebuild?(): Promise<void>;
  /** For a database with `steps`. Any other numbers its deliveries from 1. */
  newDeliveryId?: ((nowUs: number) => DeliveryId) | undefined;
}

/** What every event goes through. `log/append.ts` and `queue/steps.ts` say what each must do. */
export interface Steps {
  append(arrivals: Arrival[], timeoutMs: number): Promise<Appended>;
  survey(lines: Line[], timeoutMs: number): Promise<Survey>;
  claim(claim: Claim, timeoutMs: number): Promise<Claimed[]>;
  renew(holds: Hold[], leaseUs: number, timeoutMs: number): Promise<Hold[]>;
  release(releases: Release[], timeoutMs: number): Promise<Released[]>;
}

export interface NewEvent extends Omit<LogRow, 'deliveryId'>, Pick<JobRow, 'rank'> {
  lane: string;
  /** Where its lane joins the queue. */
  tier: number;
  turn: string;
}

export interface Arrival {
  delivery: Omit<DeliveryRow, 'id'> & { id?: DeliveryId; headers: string; body: Uint8Array };
  receivedUs: number;
  /** No event comes twice in one call. */
  events: NewEvent[];
  /** The refs of all the events in a batch. */
  batch: string[];
}

/** The refs of the events that are new, and of those that were there and had failed an attempt and not finished, or had no signature. */
export type Appended = Record<'added' | 'failed' | 'unsigned', string[]>;

/** One tier of one consumer's queue, and how many of its turns to list. */
export interface Line extends Pick<LaneRow, 'namespace' | 'consumer' | 'tier'> {
  afterTurn: string;
  limit: number;
}

export interface Survey {
  nowUs: number;
  /** For each line, the first lane of each turn: from `afterTurn` on, and then from the start. */
  heads: Head[][];
}

export type Head = Pick<Place, 'turn' | 'dueUs'>;

export interface Take extends Pick<LaneRow, 'namespace' | 'consumer' | 'tier' | 'turn'> {
  limit: number;
}

export interface Claim {
  takes: Take[];
  token: string;
  leaseUs: number;
}

/** A claim brings the content of events up to this size. A larger one is loaded when it runs. */
export const MAX_CLAIMED_BYTES: number = 64 * 1024;

export interface LoadedEvent extends Omit<LogRow, 'idDigest'>, MayBeUnreadable {
  /** Absent once erased, and until it is loaded for a batch or a large body. */
  delivery: (Pick<DeliveryRow, 'headers' | 'body'> & MayBeUnreadable) | undefined;
}

export type ClaimedJob = Pick<
  JobRow,
  | 'lane'
  | 'consumer'
  | 'namespace'
  | 'rank'
  | 'attempts'
  | 'changedUs'
  | 'passedBy'
  | 'putOffUs'
  | 'cause'
>;

export interface Work {
  job: ClaimedJob;
  event: LoadedEvent;
}

export interface Claimed {
  lane: HeldLane;
  /** The lane's first job that is due, if it has one. */
  work: Work | undefined;
  /** Whether another job is due. */
  hasMore: boolean;
  /** When the first of the others will be. */
  retryUs: number | null;
}

export interface Hold extends Pick<LaneRow, 'lane' | 'consumer'> {
  token: string;
}

export interface HeldLane extends Hold, Pick<LaneRow, 'namespace' | 'ownTier' | 'ownTurn'> {
  startedUs: number;
}

export interface Release extends Hold {
  /** Null removes the lane. A job that has woken it since the claim overrules either. */
  next: (Place & Pick<LaneRow, 'ownTier'>) | null;
  job: Pick<
    JobRow,
    'state' | 'attempts' | 'dueUs' | 'changedUs' | 'startedUs' | 'passedBy' | 'putOffUs' | 'cause'
  > | null;
  attempt: Omit<AttemptRow, 'id' | 'consumer'> | null;
}

/** `lost` if the token no longer held the lane, and `empty` if no job was running in it any more. */
export type Released = 'recorded' | 'lost' | 'empty';
