// When a sender last got in, for many senders at once.
import type { Program, Where } from '../../db/operations.ts';
import { find, type Overview, overviewOf } from '../admin/find.ts';
import { idOfColumns } from '../held/caps.ts';
import { type JobRow, jobTable, logTable, STATES } from '../tables.ts';
import { groupBy } from './problem.ts';

const MAX_SEARCHED = 1_000;

/** An empty tenant stands for the whole namespace. */
export interface Sender {
  namespace: string;
  tenant: string;
  /** When its first refusal may have been, and when its last was. */
  fromUs: number;
  toUs: number;
}

export interface Accepted {
  /** 0 if it has delivered nothing since its first refusal. */
  deliveredUs: number;
  /** Whether a recheck has let something in since then. */
  isRechecked: boolean;
}

type Newest = Pick<JobRow, 'namespace' | 'tenant' | 'receivedUs' | 'ref'>;

const NEWEST = {
  columns: ['namespace', 'tenant', 'receivedUs', 'ref'],
  order: ['receivedUs'],
  isDescending: true,
  limit: 1,
} as const;

/** By `idOfColumns`. A recovered or added event does not show that the endpoint works. */
export function* lastAccepted(senders: Sender[]): Program<Map<string, Accepted>> {
  const accepted = new Map<string, Accepted>();
  if (senders.length === 0) return accepted;
  const overview = yield* overviewOf({ states: STATES });
  const newest = yield* newestOf(
    senders.filter(({ tenant }) => tenant !== ''),
    overview,
  );
  const ref = [...newest.values()].map((job) => job.ref);
  const origins = yield* logTable.select({ where: { ref }, columns: ['ref', 'origin'] });
  const delivered = new Set(origins.filter(({ origin }) => !origin).map((row) => row.ref));

  for (const sender of senders) {
    const job = newest.get(idOfColumns(sender));
    const isKnown = sender.tenant !== '' && (!job || delivered.has(job.ref));
    accepted.set(
      idOfColumns(sender),
      isKnown
        ? { deliveredUs: job?.receivedUs ?? 0, isRechecked: false }
        : yield* search(sender, overview),
    );
  }
  return accepted;
}

function* newestOf(senders: Sender[], { totals }: Overview): Program<Map<string, Newest>> {
  const newest = new Map<string, Newest>();
  function note(jobs: Newest[]): void {
    for (const job of jobs) {
      const id = idOfColumns({ ...job, tenant: job.tenant as string });
      if (job.receivedUs > (newest.get(id)?.receivedUs ?? 0)) newest.set(id, job);
    }
  }

  for (const its of groupBy(senders, ({ namespace }) => namespace)) {
    const [{ namespace }] = its;
    const inUse = totals.filter((row) => row.namespace === namespace && row.count > 0);
    const isOpen = (sender: Sender): boolean =>
      (newest.get(idOfColumns(sender))?.receivedUs ?? 0) < sender.toUs;
    for (const state of STATES.filter((each) => each !== 'waiting')) {
      if (!inUse.some((row) => row.state === state)) continue;
      const each = its
        .filter(isOpen)
        .map(({ tenant, fromUs }): Where<JobRow> => ({ tenant, receivedUs: { from: fromUs } }));
      note(yield* jobTable.select({ each, where: { namespace, state }, ...NEWEST }));
    }

    // The waiting jobs may have no index by tenant, so one pass over them serves all.
    const open = its.filter(isOpen);
    const where = { namespace, state: 'waiting' } as const;
    const from = open.reduce((least, { fromUs }) => Math.min(least, fromUs), Infinity);
    const lasts = yield* jobTable.total({
      where: { ...where, tenant: open.map(({ tenant }) => tenant), receivedUs: { from } },
      by: ['tenant'],
      max: 'receivedUs',
    });
    const each = lasts.map(({ tenant, latest }) => ({ tenant, receivedUs: latest as number }));
    note(yield* jobTable.select({ each, where, ...NEWEST }));
  }
  return newest;
}

function* search({ namespace, tenant, fromUs }: Sender, all: Overview): Program<Accepted> {
  const selection = { namespace, tenant: tenant || undefined, fromUs, states: STATES };
  const overview = { ...all, totals: all.totals.filter((row) => row.namespace === namespace) };
  const newest = (limit: number) => find(selection, { limit, isDescending: true }, overview);
  let found = yield* newest(1);
  if (found[0]?.origin) found = yield* newest(MAX_SEARCHED);
  const place = found.findIndex(({ origin }) => !origin);
  const later = place === -1 ? found : found.slice(0, place);
  return {
    deliveredUs: found[place]?.receivedUs ?? 0,
    isRechecked: later.some(({ origin }) => origin === 'rechecked'),
  };
}
