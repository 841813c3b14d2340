// Anybody can send what is held, so what is there stays, and what comes past a cap is not kept.
import { compareBy, type Program } from '../../db/operations.ts';
import { toDate } from '../../lib/microseconds.ts';
import { heldTable } from '../tables.ts';
import { stillHeld } from './rows.ts';

export interface Amount {
  count: number;
  bytes: number;
}

export const MIB: number = 1024 * 1024;

export const CAPS: Record<'tenant' | 'inbox', Amount> = {
  tenant: { count: 10_000, bytes: 32 * MIB },
  inbox: { count: 50_000, bytes: 256 * MIB },
};

// With less room than this, an ordinary delivery may not fit.
const ORDINARY_BYTES = 64 * 1024;
const MAX_REPORTED = 1_000;

export const fits = (used: Amount, bytes: number, cap: Amount): boolean =>
  used.count < cap.count && used.bytes + bytes <= cap.bytes;

export function grow(used: Amount, bytes: number, sign = 1): void {
  used.count += sign;
  used.bytes += sign * bytes;
}

/** What the inbox holds in all. */
export function* usedInAll(): Program<Amount> {
  const total = { filter: { isErased: false }, by: ['namespace'] } as const;
  const sumOf = (rows: { count: number }[]): number =>
    rows.reduce((sum, row) => sum + row.count, 0);
  return {
    count: sumOf(yield* heldTable.total(total)),
    bytes: sumOf(yield* heldTable.total({ ...total, sum: 'bytes' })),
  };
}

export const idOfColumns = ({ namespace, tenant }: { namespace: string; tenant: string }): string =>
  `${namespace}\0${tenant}`;

interface Share extends Amount {
  namespace: string;
  tenant: string;
  lastUs: number;
}

/** What each tenant has, by `idOfColumns`. */
export function* usedByTenant(
  search: Pick<Parameters<typeof heldTable.total>[0], 'where' | 'filter'>,
): Program<Map<string, Share>> {
  const total = { ...search, by: ['namespace', 'tenant'] as const };
  const sums = yield* heldTable.total({ ...total, sum: 'bytes' });
  const bytes = new Map(sums.map((row) => [idOfColumns(row), row.count]));
  const counts = yield* heldTable.total({ ...total, max: 'heldUs' });
  return new Map(
    counts.map(({ latest, ...row }) => {
      const id = idOfColumns(row);
      return [id, { ...row, bytes: bytes.get(id) ?? 0, lastUs: latest ?? 0 }];
    }),
  );
}

export interface HeldCount {
  /** The tenant that the requests claimed. */
  tenant: string | undefined;
  count: number;
  bytes: number;
  firstAt: Date;
  lastAt: Date;
  /** When the oldest of them is deleted. */
  expiresAt: Date;
  /** Whether the tenant's cap or the inbox's is reached, so that newer deliveries are not held. */
  isFull: boolean;
}

/** For `stats()`, the most first. `tenant` is a column's value. */
export function* countHeld(
  tenant: string | undefined,
): Program<(HeldCount & { namespace: string })[]> {
  const shares = [...(yield* usedByTenant({ where: { tenant }, filter: stillHeld() })).values()];
  if (shares.length === 0) return [];
  const isInboxFull = !fits(yield* usedInAll(), ORDINARY_BYTES, CAPS.inbox);
  const reported = shares
    .sort((a, b) => b.count - a.count || compareBy<Share>(['namespace', 'tenant'])(a, b))
    .slice(0, MAX_REPORTED);
  const oldest = yield* heldTable.select({
    each: reported.map(({ namespace, tenant }) => ({ namespace, tenant })),
    filter: stillHeld(),
    columns: ['namespace', 'tenant', 'heldUs', 'expiresUs'],
    order: ['heldUs', 'id'],
    limit: 1,
  });
  const firsts = new Map(oldest.map((row) => [idOfColumns(row), row]));
  return reported.flatMap(({ lastUs, ...share }) => {
    const first = firsts.get(idOfColumns(share));
    // A recheck may have taken them all since they were counted.
    if (!first) return [];
    return {
      ...share,
      tenant: share.tenant || undefined,
      firstAt: toDate(first.heldUs),
      lastAt: toDate(lastUs),
      expiresAt: toDate(first.expiresUs),
      isFull: isInboxFull || !fits(share, ORDINARY_BYTES, CAPS.tenant),
    };
  });
}
