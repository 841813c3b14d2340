import { compareBy, type Program } from '../../db/operations.ts';
import { backgroundTimer } from '../../lib/background-timer.ts';
import { toColumn } from '../../lib/storable.ts';
import type { InboxStorage } from '../storage.ts';
import { type RefusalRow, refusalTable } from '../tables.ts';

/** Stored in place of `signature_mismatch` when the request named no known tenant. */
export const UNKNOWN_TENANT = 'tenant_unknown';

const HOUR_MS = 60 * 60 * 1000;
const RECENT_MS = 24 * HOUR_MS;
// For so long a sender that is shut out, and has given up, stays a problem.
const KEPT_MS = 30 * RECENT_MS;
const FLUSH_AFTER_MS = 2_000;
// Anyone can cause a refusal, and may be able to choose its tenant.
const MAX_TENANTS_PER_HOUR = 200;
const MAX_REPORTED = 1_000;
const WRITE_TIMEOUT_MS = 5_000;

const byKey = compareBy<RefusalRow>(['hour', 'namespace', 'code', 'tenant']);
const idOf = (row: RefusalRow): string =>
  `${row.hour}\0${row.namespace}\0${row.code}\0${row.tenant}`;

/** Counts refusals in memory, so that a flood of them costs one small write every few seconds. */
export class RefusalCounter {
  readonly #storage: InboxStorage;
  readonly #unwritten = new Map<string, RefusalRow>();
  #tenants = { hour: 0, seen: new Set<string>() };
  #timer: NodeJS.Timeout | undefined;
  #writing: Promise<void> | undefined;

  constructor(storage: InboxStorage) {
    this.#storage = storage;
  }

  count(namespace: string, code: string, tenant = ''): void {
    const lastAt = Date.now();
    const hour = Math.floor(lastAt / HOUR_MS);
    if (this.#tenants.hour !== hour) this.#tenants = { hour, seen: new Set() };
    const { seen } = this.#tenants;
    const column = toColumn(tenant);
    if (seen.size < MAX_TENANTS_PER_HOUR) seen.add(column);
    this.#add({ namespace, code, tenant: seen.has(column) ? column : '', hour, count: 1, lastAt });
    this.#timer ??= backgroundTimer(() => this.flush(), FLUSH_AFTER_MS);
  }

  /** It never rejects. What cannot be written now is kept for the next time. */
  async flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    while (this.#writing) await this.#writing;
    if (this.#unwritten.size === 0) return;
    const since = Date.now() - KEPT_MS;
    const rows = [...this.#unwritten.values()].filter(({ lastAt }) => lastAt >= since);
    this.#unwritten.clear();
    this.#writing = this.#storage
      .write(() => addRefusals(rows, since), WRITE_TIMEOUT_MS)
      .catch(() => {
        for (const row of rows) this.#add(row);
      });
    await this.#writing;
    this.#writing = undefined;
  }

  /** The last day's, by namespace, code and tenant, most frequent first. */
  async recent(tenant: string | undefined): Promise<Omit<RefusalRow, 'hour'>[]> {
    await this.flush();
    const from = Date.now() - RECENT_MS;
    const where = { hour: { from: Math.floor(from / HOUR_MS) }, tenant, lastAt: { from } };
    const by = ['namespace', 'code', 'tenant'] as const;
    const rows = await this.#storage.read(() =>
      refusalTable.total({ where, by, sum: 'count', max: 'lastAt' }),
    );
    const sums = new Map<string, RefusalRow>();
    for (const { latest, ...found } of rows) {
      const code = found.code === UNKNOWN_TENANT ? 'signature_mismatch' : found.code;
      const row = { ...found, code, hour: 0, lastAt: latest as number };
      sums.set(idOf(row), sumOf(row, sums.get(idOf(row))));
    }
    return [...sums.values()]
      .sort((a, b) => b.count - a.count || compareBy<typeof a>(by)(a, b))
      .slice(0, MAX_REPORTED);
  }

  #add(row: RefusalRow): void {
    this.#unwritten.set(idOf(row), sumOf(row, this.#unwritten.get(idOf(row))));
  }
}

function sumOf(row: RefusalRow, other: RefusalRow | undefined): RefusalRow {
  const { count = 0, lastAt = 0 } = other ?? {};
  return { ...row, count: count + row.count, lastAt: Math.max(lastAt, row.lastAt) };
}

/** All that are kept, by the hour. */
export function readRefusals(tenant: string | undefined): Program<RefusalRow[]> {
  return refusalTable.select({ where: { tenant, lastAt: { from: Date.now() - KEPT_MS } } });
}

function* addRefusals(rows: RefusalRow[], since: number): Program {
  const kept = yield* refusalTable.lock(rows.map((row) => ({ ...row, count: 0 })).sort(byKey));
  const added = new Map(rows.map((row) => [idOf(row), row]));
  yield* refusalTable.put(kept.map((row) => sumOf(row, added.get(idOf(row)))));
  yield* refusalTable.remove({ hour: { below: Math.floor(since / HOUR_MS) - 1 } });
}
