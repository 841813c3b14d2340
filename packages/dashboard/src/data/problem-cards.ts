// Core says what is wrong. This adds what only a page shows: the error, and where its buttons lead.
import type { InboxPause, InboxProblem, InboxStats } from '@hookonce/core';
import { type Params, toQuery } from '../lib/links.ts';
import type { Visit } from '../visit.ts';
import { hasSeveral } from './consumers.ts';
import { type Filter, readFilter, without } from './filter.ts';
import { latestError } from './latest-error.ts';
import { covers } from './pauses.ts';

/** How an inbox stands, as one person may know it. */
export interface Situation {
  stats: InboxStats;
  pauses: InboxPause[];
  problems: InboxProblem[];
}

export interface ProblemCard extends InboxProblem {
  /** Set only if its endpoint has several. */
  consumer: string | undefined;
  filter: Filter | undefined;
  /** The first line of the newest event's error. */
  error: string | undefined;
  /** The pause that it is about. */
  pause: InboxPause | undefined;
}

export async function situationOf(visit: Visit): Promise<Situation> {
  const { inbox, access, quietAfterMs, overdueAfterMs } = visit;
  const stats = await inbox.stats();
  // A tenant does not learn of the endpoints that only others use.
  const pauses = (await inbox.pauses()).filter(
    ({ namespace, tenant }) => !access.tenant || tenant || Object.hasOwn(stats, namespace),
  );
  const problems = await inbox.problems({ quietAfterMs, overdueAfterMs });
  return { stats, pauses, problems };
}

export async function cardsOf(
  visit: Visit,
  { stats, pauses }: Situation,
  problems: InboxProblem[],
): Promise<ProblemCard[]> {
  const cards = problems.map((problem): ProblemCard => {
    const endpoint = stats[problem.namespace ?? ''];
    return {
      ...problem,
      consumer: endpoint && hasSeveral(endpoint) ? problem.consumer : undefined,
      filter: filterOf(visit, problem, endpoint),
      error: undefined,
      pause: pauses.find((pause) => isAbout(problem, pause)),
    };
  });
  await visit.inbox.optional(async (quickly) => {
    for (const card of cards) {
      if (card.filter) card.error = await latestError(quickly, card.filter);
    }
  });
  return cards;
}

/** Without the parts that narrow nothing for this person. */
function filterOf(
  { access, zone }: Visit,
  problem: InboxProblem,
  endpoint: InboxStats[string] | undefined,
): Filter | undefined {
  if (!problem.filter) return undefined;
  let filter = readFilter(toQuery(problem.filter as Params), zone);
  if (access.tenant) filter = without(filter, 'tenant');
  // An event that no consumer takes is ignored too.
  const own = endpoint?.consumers[problem.consumer ?? ''];
  const hasAll =
    endpoint && !hasSeveral(endpoint) && own?.counts.ignored === endpoint.counts.ignored;
  return hasAll ? without(filter, 'consumer') : filter;
}

const isAbout = ({ kind, since, filter }: InboxProblem, pause: InboxPause): boolean =>
  kind === 'forgotten_pause' &&
  !pause.until &&
  pause.since.getTime() === since.getTime() &&
  filter !== undefined &&
  covers(pause, filter);
