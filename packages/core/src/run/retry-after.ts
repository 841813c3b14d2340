// Waiting for as long as another server asks: the destination of `forward`, or a provider's API.
import type { HookonceError } from '../errors.ts';
import { MAX_PUT_OFF_MS, type RetryLaterOptions, retryLater } from './control.ts';

// Putting off uses no attempt, so `Retry-After: 0` would otherwise be a busy loop.
const MIN_PUT_OFF_MS = 1_000;

/** `Retry-After` is seconds, or an HTTP date. `Date.parse` alone would find a date in "1.5". */
export function retryAfterMs({ headers }: { headers: Headers }): number | undefined {
  const value = headers.get('retry-after') ?? '';
  if (/^\d+(\.\d+)?$/.test(value)) return Math.ceil(Number(value) * 1000);
  const dateMs = value.endsWith(' GMT') ? Date.parse(value) : Number.NaN;
  return Number.isNaN(dateMs) ? undefined : Math.max(0, dateMs - Date.now());
}

/** A `retryLater` that takes any wait, however short or long. */
export const retryAsAsked = (waitMs: number, options?: RetryLaterOptions): HookonceError =>
  retryLater(Math.min(Math.max(waitMs, MIN_PUT_OFF_MS), MAX_PUT_OFF_MS), options);
