// A pause without an end, which somebody may have forgotten.
import type { Program } from '../../db/operations.ts';
import { groupBy } from '../../lib/group-by.ts';
import { toDate, toMs } from '../../lib/microseconds.ts';
import { quote } from '../../lib/quote.ts';
import { DAY_MS, duration, HOUR_MS, plural } from '../../lib/words.ts';
import type { Clock } from '../storage.ts';
import { jobTable, type PauseRow, pauseTable } from '../tables.ts';
import { type InboxProblem, type Owner, problemOf, withRestAsOne } from './problem.ts';

export function* forgottenPauses(
  namespace: string[] | undefined,
  asked: Owner['tenant'],
  now: Clock,
): Program<InboxProblem[]> {
  const nowUs = now();
  const pauses = (yield* pauseTable.select({ where: { namespace, untilUs: null } })).filter(
    ({ tenant, sinceUs }) =>
      toMs(nowUs - sinceUs) >= HOUR_MS &&
      (asked === undefined || tenant === null || tenant === (asked ?? '')),
  );
  const problems: InboxProblem[] = [];
  for (const its of groupBy(pauses, ({ namespace }) => namespace)) {
    const [{ namespace }] = its;
    const waitingFor = yield* countWaiting(its, asked);
    const each = its.map((pause) => {
      const tenant = pause.tenant === null ? asked : pause.tenant || null;
      const owner = { namespace, consumer: pause.consumer ?? undefined, tenant };
      return forgotten(owner, pause, waitingFor(pause), toMs(nowUs - pause.sinceUs));
    });
    const titleOf = (others: number): string =>
      `${plural(others, 'more pause has', 'more pauses have')} no end`;
    problems.push(...withRestAsOne(each, { namespace, tenant: asked }, 'pauses', titleOf));
  }
  return problems;
}

/** Counts for all the pauses of a namespace at once, since there may be one for each tenant. */
function* countWaiting(
  pauses: [PauseRow, ...PauseRow[]],
  asked: Owner['tenant'],
): Program<(pause: PauseRow) => number> {
  const named = pauses.flatMap(({ tenant }) => tenant || []);
  const tenant = asked === undefined && named.length === pauses.length ? named : asked;
  const waiting = yield* jobTable.total({
    where: { namespace: pauses[0].namespace, state: 'waiting', tenant },
    by: ['tenant', 'consumer', 'type'],
  });
  const byTenant = new Map(
    groupBy(waiting, (row) => row.tenant ?? '').map((rows) => [rows[0].tenant ?? '', rows]),
  );
  return (pause) =>
    (pause.tenant === null ? waiting : (byTenant.get(pause.tenant) ?? []))
      .filter(({ consumer }) => consumer === (pause.consumer ?? consumer))
      .filter(({ type }) => type === (pause.type ?? type))
      .reduce((sum, { count }) => sum + count, 0);
}

function forgotten(owner: Owner, pause: PauseRow, count: number, ageMs: number): InboxProblem {
  const { id, type, sinceUs } = pause;
  const ofType = type === null ? '' : ` of the type ${quote(type)}`;
  return problemOf(owner, {
    identity: ['pause', id],
    kind: 'forgotten_pause',
    isUrgent: count > 0 && ageMs >= DAY_MS,
    count,
    since: toDate(sinceUs),
    title: 'A pause may have been forgotten',
    detail: `It began ${duration(ageMs)} ago and has no end. It holds ${plural(count, 'event')}${ofType}.`,
    advice: 'Resume it. If it must stay, resume it and pause again with `until`.',
    events: { state: 'waiting', ...(type !== null && { type }) },
  });
}
