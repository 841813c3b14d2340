import type { WebhookEvent } from '../event/event.ts';
import type { EventOrKey } from '../event/key.ts';
import { checkOptions } from '../lib/check-options.ts';
import { wholeNumber } from '../lib/rules.ts';
import { digestOf, toColumn } from '../lib/storable.ts';
import type { Outcome } from '../observe/result.ts';
import type { HeaderMap } from '../request/headers.ts';
import { contentOf, type Standing, standingOf } from './rows.ts';
import type { AttemptRow, ChangeRow, InboxStorage } from './storage.ts';

export interface GetOptions {
  /** For a quick look. A longer body is cut to this length, and its payload is left empty. */
  maxBytes?: number | undefined;
}

/** A replay or an erasure that was made with `by`. */
export interface InboxChange extends Omit<ChangeRow, 'at'> {
  at: Date;
}

export interface InboxAttempt {
  /** Starts from 1 again after a replay. */
  attempt: number;
  startedAt: Date;
  /** This and the rest are absent while it runs. */
  endedAt?: Date;
  outcome?: Outcome;
  /** The name, message and stack of what was thrown, up to 2 000 characters. */
  error?: string;
}

/** All that is kept of an event. An erased one has an empty payload, body and headers. */
export interface InboxRecord extends Standing {
  event: WebhookEvent;
  rawBody: Buffer;
  /** Whether `rawBody` was cut to `maxBytes`. */
  isCut: boolean;
  headers: HeaderMap;
  url: string | undefined;
  /** Tells which secret matched: the first eight hex digits of its key's SHA-256. */
  secretMark: string | undefined;
  /** Oldest first. */
  attempts: InboxAttempt[];
  /** Oldest first. */
  changes: InboxChange[];
}

export async function get(
  storage: InboxStorage<unknown>,
  which: EventOrKey | { ref: string },
  options: GetOptions = {},
): Promise<InboxRecord | undefined> {
  checkOptions('get()', options, { maxBytes: wholeNumber(0, 2 ** 30) });
  const { ref, key } = identify(which);
  const { maxBytes } = options;
  // One byte more tells whether the body goes on.
  const wanted = maxBytes === undefined ? undefined : maxBytes + 1;
  const [row] = await storage.load([ref], wanted);
  if (!row) return undefined;
  const { state, deliveryId, startedAt } = row;
  const [logged, changes, delivery] = await Promise.all([
    storage.attemptsOf(ref),
    storage.changesOf(ref),
    row.isBatched && deliveryId !== null ? storage.loadDelivery(deliveryId, wanted) : row.delivery,
  ]);

  const attempts = logged.map(toAttempt);
  // It may have ended between the two reads.
  if (state === 'running' && startedAt !== null && logged.at(-1)?.startedAt !== startedAt) {
    attempts.push({ attempt: row.attempts, startedAt: new Date(startedAt) });
  }
  const content = contentOf({ ...row, delivery, key: key ?? row.key }, maxBytes);
  const isCut = content.rawBody.length === wanted;
  return {
    ...content,
    ...(isCut && { rawBody: content.rawBody.subarray(0, maxBytes) }),
    isCut,
    ...standingOf(row),
    url: delivery?.url ?? undefined,
    secretMark: delivery?.secretMark,
    attempts,
    changes: changes.map(({ kind, by, at }) => ({ kind, by, at: new Date(at) })),
  };
}

/** A tombstone may have lost its key, so an item's `ref` goes first. */
function identify(which: EventOrKey | { ref: string }): { ref: string; key?: string } {
  const { ref, key }: { ref?: unknown; key?: unknown } =
    typeof which === 'string' ? { key: which } : (which ?? {});
  if (typeof ref === 'string') return { ref: toColumn(ref) };
  if (typeof key === 'string') return { ref: digestOf(key), key };
  throw new TypeError('Hookonce: get() takes an event, its `key`, or an item of list().');
}

function toAttempt({ attempt, startedAt, endedAt, outcome, error }: AttemptRow): InboxAttempt {
  const times = { startedAt: new Date(startedAt), endedAt: new Date(endedAt) };
  return { attempt, ...times, outcome, ...(error !== null && { error }) };
}
