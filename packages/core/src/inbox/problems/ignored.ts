// A type that has begun to be ignored: its handler was lost in a deploy, or the sender renamed it.
import type { Program, Where } from '../../db/operations.ts';
import { toDate, toUs } from '../../lib/microseconds.ts';
import { quote } from '../../lib/quote.ts';
import { DAY_MS, plural } from '../../lib/words.ts';
import { historyTable, type JobRow, jobTable } from '../tables.ts';
import { type InboxProblem, type Owner, problemOf, withRestAsOne } from './problem.ts';

const DAY_US = toUs(DAY_MS);
/** A type that nobody has handled for so long is ignored on purpose. */
const LASTS_US = 7 * DAY_US;
const MAX_TYPES = 1_000;
/** A type counts as handled if it is among so many of the events that were done before. */
const SAMPLE = 1_000;

const TURNS = {
  dropped: {
    isUrgent: true,
    title: 'A type is no longer handled',
    advice:
      'Bring its handler back, and then replay. If you no longer need it, give it a handler that does nothing.',
  },
  back: {
    isUrgent: true,
    title: 'Events of a handled type were ignored',
    advice: 'Later events of this type were handled, so replay these.',
  },
  new: {
    isUrgent: false,
    title: 'A new type is being ignored',
    advice: 'If you need it, add a handler and then replay. If not, this ends by itself in a day.',
  },
};

type Turn = keyof typeof TURNS;

export function* ignoredTypesOf(owner: Owner): Program<InboxProblem[]> {
  const { namespace, consumer, tenant } = owner;
  const nowUs = toUs(Date.now());
  const ignored = { namespace, state: 'ignored' } as const;
  const types = yield* jobTable.distinct({
    where: ignored,
    column: 'cause',
    above: '',
    limit: MAX_TYPES,
  });
  const firsts = yield* jobTable.select({
    each: types,
    where: { ...ignored, consumer, receivedUs: { from: nowUs - 2 * LASTS_US } },
    columns: ['ref', 'type', 'receivedUs'],
    order: ['receivedUs'],
    limit: 1,
  });

  const problems: InboxProblem[] = [];
  for (const { ref, type, receivedUs } of firsts.filter(
    (job) => job.receivedUs > nowUs - LASTS_US,
  )) {
    const its = { ...ignored, cause: type, consumer };
    const turn = yield* turnOf(owner, its, { ref, receivedUs }, nowUs);
    if (!turn) continue;
    const [{ count } = { count: 0 }] = yield* jobTable.total({
      where: { ...its, receivedUs: { from: receivedUs } },
      filter: { tenant },
      by: ['state'],
    });
    if (count > 0) problems.push(beganToBeIgnored(owner, { type, receivedUs }, count, turn));
  }
  return withRestAsOne(
    problems,
    owner,
    'types',
    (others) => `${plural(others, 'more type is', 'more types are')} being ignored`,
  );
}

/** What has changed for the type that has been ignored from this time on, if anything. */
function* turnOf(
  { namespace, consumer }: Owner,
  ignored: Where<JobRow> & { cause: string },
  { ref, receivedUs: firstUs }: Pick<JobRow, 'ref' | 'receivedUs'>,
  nowUs: number,
): Program<Turn | undefined> {
  const type = ignored.cause;
  const done = (receivedUs: Where<JobRow>['receivedUs']) =>
    ({ namespace, state: 'done', receivedUs }) as const;
  const before = yield* jobTable.select({
    where: done({ below: firstUs }),
    columns: ['type', 'consumer'],
    order: ['receivedUs'],
    isDescending: true,
    limit: SAMPLE,
  });
  const wasHandled = before.some((job) => job.type === type && job.consumer === consumer);
  // While an app is being set up, every type that it does not want is new.
  const isNew =
    firstUs > nowUs - DAY_US &&
    (yield* has(done({ below: firstUs - DAY_US }))) &&
    !(yield* has({ ...ignored, receivedUs: { below: firstUs } }));
  if (!wasHandled && !isNew) return undefined;

  const handledUs = yield* firstOf(done({ above: firstUs }), { type, consumer });
  if (handledUs === undefined) return wasHandled ? 'dropped' : 'new';
  // Under `esign()`, a handler may take some events of a type and leave others, also in a replay.
  const isLeftOnPurpose =
    !wasHandled ||
    (yield* has({ ...ignored, receivedUs: { above: handledUs } })) ||
    (yield* historyTable.select({
      where: { ref },
      filter: { consumer, outcome: 'ignored' },
      columns: ['ref'],
      limit: 1,
    })).length > 0;
  return isLeftOnPurpose ? undefined : 'back';
}

function* has(where: Where<JobRow>): Program<boolean> {
  return (yield* firstOf(where, {})) !== undefined;
}

function* firstOf(where: Where<JobRow>, filter: Where<JobRow>): Program<number | undefined> {
  const order = ['receivedUs'] as const;
  const [first] = yield* jobTable.select({ where, filter, columns: order, order, limit: 1 });
  return first?.receivedUs;
}

function beganToBeIgnored(
  owner: Owner,
  { type, receivedUs }: Pick<JobRow, 'type' | 'receivedUs'>,
  count: number,
  turn: Turn,
): InboxProblem {
  const since = toDate(receivedUs);
  return problemOf(owner, {
    identity: ['ignored', type],
    kind: 'ignored',
    ...TURNS[turn],
    count,
    since,
    detail: `No handler took ${plural(count, 'event')} of the type ${quote(type)}.`,
    events: { state: 'ignored', type, since: since.toISOString() },
  });
}
