import { DEFAULT_CALL_TIMEOUT_MS } from '../../db/group-commit.ts';
import { toMs } from '../../lib/microseconds.ts';
import type { Database } from '../database.ts';
import type { Consumer } from '../queue/consumers.ts';
import { crewOf, TIER, tenantOf, turnOf } from '../queue/lanes.ts';
import { isParkedUntilRetry, screen } from '../queue/parking.ts';
import { isInForce, Pauses, type Spot } from '../queue/pauses.ts';
import { laneTable, type PauseRow, pauseTable } from '../tables.ts';

const MAX_TURNS = 100_000;
const MAX_SCREENED_TURNS = 20;
/** The leases, the retries and the parked lanes of all tenants share their turns. */
const SHARED_TIERS: number[] = [TIER.held, TIER.asleep, TIER.parked];

/**
 * For each consumer, the longest that a lane has been due without being paused or taken. It looks at
 * `maxTurns` in each tier, besides the paused ones and that of the oldest waiting event.
 */
export async function overdueOf(
  database: Database,
  consumers: (Consumer & { firstTenant: string | null })[],
  tenant: string | undefined,
  maxTurns: number = MAX_TURNS,
): Promise<number[]> {
  if (consumers.length === 0) return [];
  const { rows, oldest } = await database.read(function* () {
    const each = consumers.flatMap(({ namespace, consumer, firstTenant }) =>
      [TIER.fresh, TIER.replayed].map((tier) => ({
        namespace,
        consumer,
        tier,
        turn: turnOf(firstTenant),
      })),
    );
    const oldest = yield* laneTable.select({ each, order: ['dueUs'], limit: 1 });
    return { oldest, rows: yield* pauseTable.select({ where: {} }) };
  });
  const lines = consumers.flatMap(({ namespace, consumer }, index) =>
    Object.values(TIER).map((tier) => ({
      namespace,
      consumer,
      tier,
      afterTurn: '',
      limit: maxTurns + rows.length,
      index,
    })),
  );
  const { heads, nowUs } = await database.survey(lines, DEFAULT_CALL_TIMEOUT_MS);
  const pauses = new Pauses(
    rows.filter((row) => isInForce(row, nowUs)),
    () => nowUs,
  );
  const endOf = endsOf(rows.filter((row) => !isInForce(row, nowUs)));

  const overdue = consumers.map(() => 0);
  const turns = lines
    .flatMap((line, place) => {
      const own = oldest.filter(
        ({ namespace, consumer, tier }) =>
          namespace === line.namespace && consumer === line.consumer && tier === line.tier,
      );
      const all = new Map(
        [...own, ...(heads[place] ?? [])].map(({ turn, dueUs }) => [turn, dueUs]),
      );
      return [...all].map(([turn, dueUs]) => ({ ...line, turn, dueUs }));
    })
    .filter(
      ({ tier, turn }) =>
        tier !== TIER.parked || isParkedUntilRetry(turn) || !pauses.has(crewOf(turn)),
    )
    .filter(
      ({ tier, turn }) =>
        SHARED_TIERS.includes(tier) || tenantOf(turn) === (tenant ?? tenantOf(turn)),
    )
    .sort((a, b) => a.dueUs - b.dueUs);
  const screened = consumers.map(() => 0);
  for (const { namespace, consumer, tier, turn, dueUs, index } of turns) {
    if (toMs(nowUs - dueUs) <= (overdue[index] as number)) continue;
    const isShared = SHARED_TIERS.includes(tier);
    if (
      pauses.holding({ namespace, consumer, tenant: isShared ? (tenant ?? null) : tenantOf(turn) })
    )
      continue;

    // Only a look at the lanes tells whose they are, and whether a type holds them.
    const needsLook = isShared
      ? tenant !== undefined ||
        rows.some((row) => row.namespace === namespace && isInForce(row, dueUs))
      : pauses.hasTypeIn(namespace);
    if (needsLook && (screened[index] as number)++ >= MAX_SCREENED_TURNS) continue;
    const only = { ownTurn: tenant === undefined ? undefined : turnOf(tenant) };
    const lanes = needsLook
      ? await database.read(() => screen({ namespace, consumer, tier, turn }, pauses, nowUs, only))
      : [];
    const free = needsLook
      ? lanes.flatMap(({ lane, block }) => (block ? [] : lane))
      : [{ dueUs, ownTurn: turn }];
    const firstUs = Math.min(
      nowUs,
      ...free.map((lane) =>
        Math.max(lane.dueUs, endOf({ namespace, consumer, tenant: tenantOf(lane.ownTurn) })),
      ),
    );
    overdue[index] = Math.max(overdue[index] as number, toMs(nowUs - firstUs));
  }
  return overdue;
}

/** When the last pause of some work ended. A lane does not show its types, so a pause of any counts. */
function endsOf(ended: PauseRow[]): (spot: Spot) => number {
  const ends = new Map<string, number>();
  for (const { namespace, consumer, tenant, untilUs } of ended) {
    const id = JSON.stringify([namespace, consumer, tenant]);
    ends.set(id, Math.max(ends.get(id) ?? 0, untilUs ?? 0));
  }
  return ({ namespace, consumer, tenant }) =>
    Math.max(
      ...[null, consumer].flatMap((whose) =>
        [null, tenant].map((which) => ends.get(JSON.stringify([namespace, whose, which])) ?? 0),
      ),
    );
}
