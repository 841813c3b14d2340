import type { WebhookEvent } from '../event/event.ts';
import type { EventOrKey } from '../event/key.ts';
import { digestOf } from '../lib/storable.ts';
import type { Outcome } from '../observe/result.ts';
import type { HeaderMap } from '../request/headers.ts';
import { batchDeliveries } from './batch-deliveries.ts';
import { arrivalOf, contentOf } from './rows.ts';
import type { AttemptRow, EventState, InboxStorage } from './storage.ts';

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
export interface InboxRecord {
  event: WebhookEvent;
  namespace: string;
  state: EventState;
  rawBody: Buffer;
  headers: HeaderMap;
  url: string | undefined;
  /** Tells which secret matched: the first eight hex digits of its key's SHA-256. */
  secretMark: string | undefined;
  receivedAt: Date;
  /** Oldest first. */
  attempts: InboxAttempt[];
  /** Set while it is waiting. */
  nextAttemptAt: Date | undefined;
}

export async function get(
  storage: InboxStorage<unknown>,
  eventOrKey: EventOrKey,
): Promise<InboxRecord | undefined> {
  const key = typeof eventOrKey === 'string' ? eventOrKey : eventOrKey?.key;
  if (typeof key !== 'string') throw new TypeError('Hookonce: get() takes an event or its `key`.');
  const [found] = await storage.load([digestOf(key)]);
  if (!found) return undefined;
  const row = await batchDeliveries(storage)(found);

  const { namespace, state, delivery, startedAt } = row;
  const logged = await storage.attemptsOf(row.ref);
  const attempts = logged.map(toAttempt);
  // It may have ended between the two reads.
  if (state === 'running' && startedAt !== null && logged.at(-1)?.startedAt !== startedAt) {
    attempts.push({ attempt: row.attempts, startedAt: new Date(startedAt) });
  }
  return {
    ...contentOf({ ...row, key }),
    namespace,
    state,
    url: delivery?.url ?? undefined,
    secretMark: delivery?.secretMark,
    receivedAt: arrivalOf(row.receivedUs),
    attempts,
    nextAttemptAt: state === 'waiting' ? new Date(row.dueAt) : undefined,
  };
}

function toAttempt({ attempt, startedAt, endedAt, outcome, error }: AttemptRow): InboxAttempt {
  const times = { startedAt: new Date(startedAt), endedAt: new Date(endedAt) };
  return { attempt, ...times, outcome, ...(error !== null && { error }) };
}
