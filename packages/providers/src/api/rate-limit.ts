import type { HookonceError } from '@hookonce/core';
import { retryAfterMs, retryAsAsked } from '@hookonce/core/internal';
import type { Reply } from './reply.ts';

/** The wait where a provider names none. */
export const DEFAULT_WAIT_MS = 60_000;
// GitHub's limit is by the hour.
export const MAX_WAITED_MS: number = 65 * 60_000;
export const MAX_WAITS = 10;

/** A `retryLater` whose message begins with the reason. */
export function putOff(why: string, waitMs: number, scope: 'event' | 'tenant'): HookonceError {
  const error = retryAsAsked(waitMs, { scope });
  return Object.assign(error, { message: `${why} ${error.message}` });
}

/** How long to wait, if the reply is a rate limit. */
export const waitAfter429 = (
  reply: Reply,
  defaultMs: number = DEFAULT_WAIT_MS,
): number | undefined => (reply.status === 429 ? (retryAfterMs(reply) ?? defaultMs) : undefined);
