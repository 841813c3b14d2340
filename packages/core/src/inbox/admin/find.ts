// Reading the jobs that a selection matches, each time through the index that suits it.
import { compareBy, type Program, type Search, type Select } from '../../db/operations.ts';
import { ENVELOPE_COLUMNS, type EnvelopeRow } from '../log/rows.ts';
import { labeller } from '../queue/jobs.ts';
import { TIER } from '../queue/lanes.ts';
import { readTotals } from '../queue/totals.ts';
import {
  type EventState,
  type JobRow,
  jobTable,
  type LaneRow,
  laneTable,
  logTable,
  type TotalRow,
} from '../tables.ts';
import type { Selection } from './filter.ts';

/** A place in the order of arrival. */
export type Position = Pick<JobRow, 'receivedUs' | 'ref' | 'consumer'>;

export interface Page {
  limit: number;
  isDescending?: boolean;
  after?: Position | undefined;
}

export type Found = JobRow & EnvelopeRow;

export type Count = Pick<TotalRow, 'namespace' | 'consumer' | 'state' | 'count'>;

/** What every search needs: which namespaces and states have events, and which events are running. */
export interface Overview {
  totals: TotalRow[];
  held: LaneRow[];
}

export const ARRIVAL = ['receivedUs', 'ref', 'consumer'] as const;

export function* overviewOf({ namespace, consumer, ref, states }: Selection): Program<Overview> {
  const totals = (yield* readTotals()).filter(
    (row) =>
      row.namespace === (namespace ?? row.namespace) && row.consumer === (consumer ?? row.consumer),
  );
  const each = totals
    .filter(
      ({ state, count }) => state === 'waiting' && count > 0 && storedAs(states).includes(state),
    )
    .map(({ namespace, consumer }) => ({ namespace, consumer }));
  const held = yield* laneTable.select({ where: { tier: TIER.held }, filter: { ref }, each });
  return { totals, held: held.filter((lane) => lane.ref !== null) };
}

export function* find(selection: Selection, page: Page, known?: Overview): Program<Found[]> {
  const { totals, held } = known ?? (yield* overviewOf(selection));
  const { states } = selection;
  const { isDescending, after, limit } = page;
  const { where, filter, isNarrow } = yield* searchOf(selection, page);
  const select = { order: ARRIVAL, isDescending, after, limit };

  // The running ones are among the waiting.
  const unwanted = states.includes('running') ? 0 : held.length;
  const jobs: JobRow[] = [];
  for (const state of byIndex(states.filter((each) => each !== 'running'))) {
    // Without a narrow index, each namespace and state is read in order, and the pages are merged.
    const parts = totals.filter((row) => row.count > 0 && state.includes(row.state));
    // The index of causes has each consumer apart.
    const searches = parts.map(({ namespace, state, consumer }) =>
      selection.cause === undefined ? { namespace, state } : { namespace, state, consumer },
    );
    const each = [...new Map(searches.map((one) => [JSON.stringify(one), one])).values()];
    const search = isNarrow
      ? { where, filter: { ...filter, state } }
      : { where: { ...where, state }, filter, each };
    if (parts.length > 0)
      jobs.push(...(yield* jobTable.select({ ...search, ...select, limit: limit + unwanted })));
  }
  if (!states.includes('waiting')) {
    jobs.push(...(yield* running(held, { where, filter }, select)));
  }

  const compare = compareBy<JobRow>(ARRIVAL);
  const chosen = jobs
    .map(labeller(held))
    .filter(({ state }) => states.includes(state))
    .sort((a, b) => (isDescending ? compare(b, a) : compare(a, b)))
    .slice(0, limit);
  const refs = chosen.map(({ ref }) => ref);
  const events = yield* logTable.select({ where: { ref: refs }, columns: ENVELOPE_COLUMNS });
  const byRef = new Map(events.map((event) => [event.ref, event]));
  return chosen.map((job) => ({ ...(byRef.get(job.ref) as EnvelopeRow), ...job }));
}

/** From the totals where the selection allows, and else in one pass over an index. */
export function* countJobs(selection: Selection, known?: Overview): Program<Count[]> {
  const { totals, held } = known ?? (yield* overviewOf(selection));
  const { where, filter, isNarrow } = yield* searchOf(selection);
  const { states, namespace: _namespace, consumer: _consumer, ...others } = selection;
  const by = ['namespace', 'consumer', 'state'] as const;
  const isWhole = Object.values(others).every((value) => value === undefined);
  const stored: Count[] = isWhole ? [...totals] : [];
  for (const state of isWhole ? [] : byIndex(storedAs(states))) {
    const namespace = [
      ...new Set(
        totals
          .filter((row) => row.count > 0 && state.includes(row.state))
          .map((row) => row.namespace),
      ),
    ];
    const search = isNarrow
      ? { where, filter: { ...filter, state } }
      : { where: { ...where, namespace, state }, filter };
    stored.push(...(yield* jobTable.total({ ...search, by })));
  }
  for (const job of yield* running(held, { where, filter })) {
    stored.push({ ...job, count: -1 }, { ...job, state: 'running', count: 1 });
  }
  return stored.filter((row) => states.includes(row.state));
}

const storedAs = (states: readonly EventState[]): EventState[] => [
  ...new Set(states.map((state) => (state === 'running' ? 'waiting' : state))),
];

/** A database may index the waiting jobs apart from the others. */
const byIndex = (states: EventState[]): EventState[][] =>
  [true, false]
    .map((isWaiting) => states.filter((state) => (state === 'waiting') === isWaiting))
    .filter((group) => group.length > 0);

function* running(
  held: LaneRow[],
  { where, filter }: Search<JobRow>,
  select?: Select<JobRow>,
): Program<JobRow[]> {
  const each = held.map(({ ref, consumer }) => ({ ref: ref as string, consumer }));
  return yield* jobTable.select({ ...select, each, filter: { ...where, ...filter } });
}

/** `isNarrow` says that `where` finds a few events by their ref, id or subject. */
function* searchOf(
  selection: Selection,
  page?: Page,
): Program<Search<JobRow> & { isNarrow: boolean }> {
  const { namespace, consumer, tenant, type, idDigest, lanePrefix, changedBeforeUs } = selection;
  let { fromUs: from, belowUs: below } = selection;
  const afterUs = page?.after?.receivedUs;
  if (afterUs !== undefined && page?.isDescending) below = Math.min(below ?? Infinity, afterUs + 1);
  else if (afterUs !== undefined) from = Math.max(from ?? 0, afterUs);

  let ref: string | string[] | undefined = selection.ref;
  if (idDigest !== undefined) {
    const events: { ref: string }[] = yield* logTable.select({
      where: { idDigest },
      filter: { ref },
      columns: ['ref'],
    });
    ref = events.map((event) => event.ref);
  }
  const lane =
    lanePrefix === undefined ? undefined : { from: lanePrefix, below: `${lanePrefix}\x7f` };
  const indexed = { tenant, cause: selection.cause, receivedUs: { from, below } };
  const checked = { consumer, type, changedUs: { below: changedBeforeUs } };
  if (ref === undefined && lane === undefined)
    return { where: indexed, filter: checked, isNarrow: false };
  const filter = { namespace, ...indexed, ...checked };
  return ref === undefined
    ? { where: { lane }, filter, isNarrow: true }
    : { where: { ref }, filter: { lane, ...filter }, isNarrow: true };
}
