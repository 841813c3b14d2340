// One problem for each error, however many events it has hit.
import { compareBy, type Program } from '../../db/operations.ts';
import { groupBy } from '../../lib/group-by.ts';
import { toDate } from '../../lib/microseconds.ts';
import { quote } from '../../lib/quote.ts';
import { plural } from '../../lib/words.ts';
import { historyTable, type JobRow, jobTable } from '../tables.ts';
import { type InboxProblem, type Owner, problemOf, withRestAsOne } from './problem.ts';

// By default the tenth attempt comes after about 40 minutes.
const MANY_ATTEMPTS = 10;
const MAX_EXAMINED = 200;

type Group = Pick<JobRow, 'state' | 'cause'> & { count: number };

export function* failuresOf(owner: Owner): Program<InboxProblem[]> {
  const { namespace, consumer, tenant } = owner;
  const counted = yield* jobTable.total({
    where: { namespace, state: ['failed', 'waiting'], cause: { above: '' }, consumer },
    filter: { tenant },
    by: ['state', 'cause'],
  });
  // The failed come first, and stand for their cause.
  const causes = groupBy(counted.sort(compareBy(['state', 'cause'])), ({ cause }) => `${cause}`);
  const oldest = yield* jobTable.select({
    each: causes.slice(0, MAX_EXAMINED).map(([{ state, cause }]) => ({ state, cause })),
    where: { namespace, consumer, cause: { above: '' } },
    filter: { tenant },
    order: ['receivedUs'],
    limit: 1,
  });
  const byCause = new Map(oldest.map((job) => [job.cause, job]));
  const newest = oldest.toSorted(compareBy(['changedUs'])).at(-1) as JobRow;
  const streaks = yield* failuresInARow(oldest, consumer);
  const problems = causes.map(([group, retried]) => {
    const job = byCause.get(group.cause);
    const problem =
      group.state === 'failed'
        ? failed(owner, group, job ?? newest, retried?.count)
        : retrying(owner, group, job ?? newest, streaks.get((job ?? newest).ref));
    // One that was not examined sorts last, and so is counted among the rest.
    return job ? problem : { ...problem, since: new Date() };
  });
  return withRestAsOne(
    problems,
    owner,
    'errors',
    (others) => `Events fail with ${plural(others, 'more error')}`,
  );
}

/**
 * By ref. A replay resets a job's own count, which would put off the alert each time. An event that
 * has not run since its replay is left out, because its error may have been fixed.
 */
function* failuresInARow(
  jobs: JobRow[],
  consumer: Owner['consumer'],
): Program<Map<string, number>> {
  const retried = jobs.filter(({ state, attempts }) => state === 'waiting' && attempts > 0);
  const history = yield* historyTable.select({
    where: { ref: retried.map(({ ref }) => ref) },
    filter: { consumer },
    columns: ['ref', 'outcome'],
    order: ['ref', 'id'],
  });
  const streaks = new Map<string, number>();
  for (const { ref, outcome } of history) {
    const hasFinished = outcome === 'processed' || outcome === 'ignored';
    streaks.set(ref, hasFinished ? 0 : (streaks.get(ref) ?? 0) + 1);
  }
  return streaks;
}

function failed(owner: Owner, { cause, count }: Group, oldest: JobRow, retried = 0): InboxProblem {
  const others = retried > 0 ? ` ${plural(retried, 'more is', 'more are')} being retried.` : '';
  return problemOf(owner, {
    identity: ['error', cause],
    kind: 'failed',
    isUrgent: true,
    count,
    since: toDate(oldest.changedUs),
    title: `${plural(count, 'event has', 'events have')} failed`,
    detail: `${sharing(cause, oldest)} No retry is left.${others}`,
    advice: 'Fix the cause of the error, and then replay. Dismiss what can never succeed.',
    events: { state: 'failed', cause: cause as string },
  });
}

function retrying(
  owner: Owner,
  { cause, count }: Group,
  oldest: JobRow,
  failures = 0,
): InboxProblem {
  const progress =
    failures > 0 ? `That has failed ${plural(failures, 'time')}.` : 'That is queued again.';
  return problemOf(owner, {
    identity: ['error', cause],
    kind: 'retrying',
    isUrgent: failures >= MANY_ATTEMPTS,
    count,
    since: toDate(oldest.receivedUs),
    title: `${plural(count, 'event is', 'events are')} being retried`,
    detail: `${sharing(cause, oldest)} ${progress}`,
    advice: 'If the error will not pass by itself, fix its cause. A replay retries at once.',
    events: { state: ['waiting', 'running'], cause: cause as string },
  });
}

const sharing = (cause: string | null, { type }: JobRow): string =>
  `One error, with the id \`${cause}\`. Its oldest event has the type ${quote(type)}.`;
