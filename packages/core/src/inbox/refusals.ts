import type { HookonceError } from '../errors.ts';
import { backgroundTimer } from '../lib/background-timer.ts';
import { toColumn } from '../lib/storable.ts';
import type { InboxStorage, RefusalRow } from './storage.ts';

const HOUR_MS = 60 * 60 * 1000;
const RECENT_MS = 24 * HOUR_MS;
const FLUSH_AFTER_MS = 2_000;
// Anyone can cause a refusal, and may be able to choose its tenant.
const MAX_TENANTS_PER_HOUR = 200;
const MAX_REPORTED = 1_000;

/** Counts refusals in memory, so that a flood of them costs one small write every few seconds. */
export class RefusalCounter {
  readonly #storage: InboxStorage<unknown>;
  readonly #unwritten = new Map<string, RefusalRow & { hour: number }>();
  #tenants = { hour: 0, seen: new Set<string>() };
  #timer: NodeJS.Timeout | undefined;
  #writing: Promise<void> | undefined;

  constructor(storage: InboxStorage<unknown>) {
    this.#storage = storage;
  }

  count(namespace: string, { code, tenant = '' }: HookonceError): void {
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
    const since = Date.now() - RECENT_MS;
    const rows = [...this.#unwritten.values()].filter(({ lastAt }) => lastAt >= since);
    this.#unwritten.clear();
    this.#writing = this.#storage.addRefusals(rows, since).catch(() => {
      for (const row of rows) this.#add(row);
    });
    await this.#writing;
    this.#writing = undefined;
  }

  async recent(tenant: string | null): Promise<RefusalRow[]> {
    await this.flush();
    return this.#storage.refusals(tenant, Date.now() - RECENT_MS, MAX_REPORTED);
  }

  #add(row: RefusalRow & { hour: number }): void {
    const id = `${row.hour}\0${row.namespace}\0${row.code}\0${row.tenant}`;
    const { count = 0, lastAt = 0 } = this.#unwritten.get(id) ?? {};
    this.#unwritten.set(id, {
      ...row,
      count: count + row.count,
      lastAt: Math.max(lastAt, row.lastAt),
    });
  }
}
