// An endpoint at which nothing arrives any more.
import type { Program } from '../../db/operations.ts';
import { toDate, toMs, toUs } from '../../lib/microseconds.ts';
import { DAY_MS, duration, HOUR_MS } from '../../lib/words.ts';
import type { Arrivals } from '../admin/arrivals.ts';
import { find } from '../admin/find.ts';
import { STATES } from '../tables.ts';
import { type InboxProblem, type Owner, problemOf } from './problem.ts';

const WEEK_MS = 7 * DAY_MS;
// Fewer than these could all have come in one burst.
const USUAL_ARRIVALS = 20;

export function* silenceOf(
  owner: Owner,
  { lastUs, consumers }: Arrivals,
  quietAfterMs: number,
): Program<InboxProblem[]> {
  if (lastUs === 0 || quietAfterMs === Infinity) return [];
  const silentMs = Date.now() - toMs(lastUs);
  let detail = `Nothing has arrived for ${duration(silentMs)}.`;
  if (silentMs < quietAfterMs) {
    if (silentMs < HOUR_MS || silentMs > WEEK_MS) return [];
    // The same hours of the same weekday, since nights and weekends are quiet for most senders.
    const fromUs = lastUs - toUs(WEEK_MS);
    const then = { ...owner, states: STATES, fromUs, belowUs: fromUs + toUs(silentMs) };
    const jobs = yield* find(then, { limit: USUAL_ARRIVALS * consumers });
    if (new Set(jobs.map(({ ref }) => ref)).size < USUAL_ARRIVALS) return [];
    detail += ` In the same hours a week ago, ${USUAL_ARRIVALS} or more events did.`;
  }
  return [
    problemOf(owner, {
      identity: ['quiet'],
      kind: 'quiet',
      isUrgent: false,
      count: 0,
      since: toDate(lastUs),
      title: 'This endpoint has gone quiet',
      detail,
      advice:
        "Look at the provider's delivery log. Check that the webhook is still turned on there, and that its URL is right.",
    }),
  ];
}
