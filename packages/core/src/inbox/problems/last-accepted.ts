// When a sender last got in, for many senders at once.
import type { Program } from '../../db/operations.ts';
import { groupBy } from '../../lib/group-by.ts';
import { find, type Overview } from '../admin/find.ts';
import { idOfColumns } from '../held/caps.ts';
import { type JobRow, jobTable, logTable, STATES } from '../tables.ts';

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
  /** It may be 0 if that was before its first refusal. */
  deliveredUs: number;
  /** Whether a recheck has let something in since then. */
  isRechecked: boolean;
}

type Newest = Pick<JobRow, 'receivedUs' | 'ref'> & Pick<Sender, 'namespace' | 'tenant'>;

/** A database may index the waiting jobs apart from the others. */
const OTHER_STATES = [['waiting'], ['ignored', 'failed', 'dismissed', 'erased']] as const;

/** By `idOfColumns`. A recovered or added event does not show that the endpoint works. */
export function* lastAccepted(
  senders: Sender[],
  overview: Overview,
): Program<Map<string, Accepted>> {
  const accepted = new Map<string, Accepted>();
  if (senders.length === 0) return accepted;
  const newest = yield* newestOf(senders.filter(({ tenant }) => tenant !== ''));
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

function* newestOf(senders: Sender[]): Program<Map<string, Newest>> {
  const columns = ['namespace', 'tenant', 'receivedUs', 'ref'] as const;
  const newest = new Map<string, Newest>();
  const usOf = (sender: Pick<Sender, 'namespace' | 'tenant'>): number =>
    newest.get(idOfColumns(sender))?.receivedUs ?? 0;
  function note(jobs: Pick<JobRow, keyof Newest>[]): void {
    for (const job of jobs as Newest[]) {
      if (job.receivedUs > usOf(job)) newest.set(idOfColumns(job), job);
    }
  }

  for (const its of groupBy(senders, ({ namespace }) => namespace)) {
    const [{ namespace }] = its;
    const each = its.map(({ tenant, fromUs: from }) => ({ tenant, receivedUs: { from } }));
    const last = { order: ['receivedUs'], isDescending: true, limit: 1 } as const;
    note(yield* jobTable.select({ each, where: { namespace, state: 'done' }, columns, ...last }));

    // That has found most of those who got in. The others have few events, so one pass serves all.
    for (const state of OTHER_STATES) {
      const open = its.filter((sender) => usOf(sender) < sender.toUs);
      const from = open.reduce((least, { fromUs }) => Math.min(least, fromUs), Infinity);
      const tenant = open.map((sender) => sender.tenant);
      const lasts = yield* jobTable.total({
        where: { namespace, state, tenant, receivedUs: { from } },
        by: ['tenant'],
        max: 'receivedUs',
      });
      const where = { namespace, state, receivedUs: lasts.map(({ latest }) => latest as number) };
      note(yield* jobTable.select({ where, filter: { tenant }, columns }));
    }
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
