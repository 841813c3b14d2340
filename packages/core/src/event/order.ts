import type { WebhookEvent } from './event.ts';
import { asIsoTime } from './time.ts';

type Ordered = Pick<WebhookEvent, 'sequence' | 'occurredAt'>;

const LAST = Number.MAX_SAFE_INTEGER;
const FINER_THAN_MS = /\.\d{3}(\d+)/;

/**
 * Orders the events of one subject by sequence, and then by time. An event that lacks either goes
 * after those that have it. Zero is a tie: the provider has not said which came first.
 *
 * @example
 * const latest = events.toSorted(compareEvents).at(-1);
 */
export function compareEvents(a: Ordered, b: Ordered): number {
  const bySequence = (a.sequence ?? LAST) - (b.sequence ?? LAST);
  if (bySequence) return bySequence;
  const [first, second] = [instantOf(a), instantOf(b)];
  return first.ms - second.ms || first.fractionOfMs - second.fractionOfMs;
}

// The time is read again, because the event may come from the user's own storage.
function instantOf({ occurredAt }: Ordered): { ms: number; fractionOfMs: number } {
  const time = asIsoTime(occurredAt);
  if (time === undefined) return { ms: LAST, fractionOfMs: 0 };
  return { ms: Date.parse(time), fractionOfMs: Number(`0.${FINER_THAN_MS.exec(time)?.[1] ?? 0}`) };
}
