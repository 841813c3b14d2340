// What is wrong with an inbox, and what to do about it. Pages, alerts and the command line all ask here.
import type { Program } from '../../db/operations.ts';
import { checkOptions } from '../../lib/check-options.ts';
import { aLongTime, type Rule } from '../../lib/rules.ts';
import { toColumn } from '../../lib/storable.ts';
import { DAY_MS } from '../../lib/words.ts';
import { arrivalsOf } from '../admin/arrivals.ts';
import { aTenantOrNone } from '../admin/filter.ts';
import { overviewOf } from '../admin/find.ts';
import { overdueOf } from '../admin/overdue.ts';
import { standingsOf } from '../admin/stats.ts';
import type { Database } from '../database.ts';
import type { Clock } from '../storage.ts';
import { NOBODY } from '../tables.ts';
import { failuresOf } from './failures.ts';
import { ignoredTypesOf } from './ignored.ts';
import { forgottenPauses } from './pauses.ts';
import { byUrgency, type InboxProblem, type Owner } from './problem.ts';
import { delayOf, liveWorkers, type Queue } from './queues.ts';
import { silenceOf } from './quiet.ts';
import { refusalsOf } from './refusals.ts';

export interface Thresholds {
  /** How long a due event may wait. Default 30 000. If a schedule calls `drain`, allow for its period. */
  overdueAfterMs?: number | undefined;
  /** How long an endpoint may be silent. Default one day. `Infinity` turns that problem off. */
  quietAfterMs?: number | undefined;
}

export interface ProblemsOptions extends Thresholds {
  /** Only this tenant's problems, or with `null` those of the events without a tenant. */
  tenant?: string | null;
}

export const THRESHOLD_RULES: Record<keyof Thresholds, Rule> = {
  overdueAfterMs: aLongTime,
  quietAfterMs: aLongTime,
};

// A worker looks twice a second by default, and a dead one's lease adds to this.
const DEFAULT_OVERDUE_AFTER_MS = 30_000;
/** Tenants take turns, so some of them show how far behind a queue is. */
const SAMPLED_TURNS = 50;
/** A tenant's events are counted one by one, so those that need nothing are left out. */
const COUNTED_STATES = ['waiting', 'running', 'failed', 'ignored'] as const;

/** `flush` writes what this process has refused so far. */
export async function problems(
  database: Database,
  flush: () => Promise<unknown>,
  options: ProblemsOptions = {},
): Promise<InboxProblem[]> {
  checkOptions('problems()', options, { tenant: aTenantOrNone, ...THRESHOLD_RULES });
  const { overdueAfterMs = DEFAULT_OVERDUE_AFTER_MS, quietAfterMs = DAY_MS } = options;
  const tenant = options.tenant && toColumn(options.tenant);
  await flush();
  const { queues, found } = await database.read((now) => examine(tenant, quietAfterMs, now));

  const unfinished = queues.filter(({ counts }) => counts.waiting + counts.running > 0);
  const maxTurns = tenant === undefined ? SAMPLED_TURNS : undefined;
  const overdue = await overdueOf(database, unfinished, tenant === null ? '' : tenant, maxTurns);
  const delays = unfinished.flatMap((queue, index) =>
    delayOf({ ...queue, overdueMs: overdue[index] ?? 0 }, overdueAfterMs),
  );
  return [...delays, ...found].sort(byUrgency);
}

function* examine(
  tenant: Owner['tenant'],
  quietAfterMs: number,
  now: Clock,
): Program<{ queues: Queue[]; found: InboxProblem[] }> {
  const selection = { tenant, states: COUNTED_STATES };
  const overview = yield* overviewOf(selection);
  const standings = yield* standingsOf(selection, overview, now);
  const endpoints = yield* arrivalsOf(selection, overview);
  const namespaces = [...endpoints.keys()];
  const workers = yield* liveWorkers(namespaces, now);
  const found = [
    ...(yield* refusalsOf(tenant, overview)),
    // A tenant is not told of a namespace that it does not use.
    ...(yield* forgottenPauses(tenant === undefined ? undefined : namespaces, tenant, now)),
  ];

  for (const [namespace, arrivals] of endpoints) {
    found.push(...(yield* silenceOf({ namespace, tenant }, arrivals, quietAfterMs)));
  }
  const queues: Queue[] = [];
  for (const standing of standings.filter(({ consumer }) => consumer !== NOBODY)) {
    const { namespace, consumer, counts, isWorking } = standing;
    const owner = { namespace, consumer, tenant };
    if (counts.failed + counts.waiting + counts.running > 0)
      found.push(...(yield* failuresOf(owner)));
    if (counts.ignored > 0) found.push(...(yield* ignoredTypesOf(owner)));
    const isServed = workers.some(
      (row) => row.namespace === namespace && row.consumer === consumer,
    );
    queues.push({ ...standing, tenant, hasWorker: isWorking || isServed });
  }
  return { queues, found };
}
