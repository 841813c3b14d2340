// An endpoint at which nothing arrives any more.
import type { Program } from '../../db/operations.ts';
import { toDate, toMs, toUs } from '../../lib/microseconds.ts';
import { DAY_MS, duration, HOUR_MS } from '../../lib/words.ts';
import { find, overviewOf } from '../admin/find.ts';
import { STATES } from '../tables.ts';
import { groupBy, type InboxProblem, type Owner, problemOf } from './problem.ts';

const WEEK_MS = 7 * DAY_MS;
// Fewer than these could all have come in one burst.
const USUAL_ARRIVALS = 20;

interface Arrivals {
  namespace: string;
  lastUs: number;
  consumers: number;
}

/** One for each endpoint, or for each at which the tenant has an event. */
export function* arrivalsOf(tenant: Owner['tenant']): Program<Arrivals[]> {
  const overview = yield* overviewOf({ states: STATES });
  const endpoints: Arrivals[] = [];
  for (const totals of groupBy(overview.totals, ({ namespace }) => namespace)) {
    const [{ namespace }] = totals;
    const consumers = new Set(totals.map(({ consumer }) => consumer)).size;
    if (tenant === undefined) {
      const lastUs = Math.max(...totals.map(({ lastReceivedUs }) => lastReceivedUs ?? 0));
      endpoints.push({ namespace, lastUs, consumers });
      continue;
    }
    const its = { namespace, tenant, states: STATES };
    const [last] = yield* find(its, { limit: 1, isDescending: true }, { ...overview, totals });
    if (last) endpoints.push({ namespace, lastUs: last.receivedUs, consumers });
  }
  return endpoints;
}

export function* silenceOf(
  owner: Owner,
  { lastUs, consumers }: Omit<Arrivals, 'namespace'>,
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
