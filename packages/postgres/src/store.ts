import type { Store } from '@hookonce/core';
import {
  checkOptions,
  type EventOrKey,
  isFirstMark,
  isJsonObject,
  markerKey,
  type OnceOptions,
  pruneSchedule,
  type Rule,
  required,
  SQL_STORE_RULES,
  type SqlStoreOptions,
  storeKey,
  toSqlSettings,
} from '@hookonce/core/toolkit';
import type { Pool, PoolClient } from 'pg';
import { aSchemaName, type TableOptions } from './ddl.ts';
import { statementsFor } from './statements.ts';
import { inTransaction } from './transaction.ts';

export interface PostgresStoreOptions extends SqlStoreOptions, TableOptions {
  /** You listen for its `error` event and end it. */
  pool: Pool;
  /** A second pool on the same database for `once`, so slow callbacks cannot starve claims. */
  oncePool?: Pool;
}

export interface PostgresStore extends Store {
  /**
   * Commits what `work` writes through `tx` together with a marker, or skips `work` if the marker
   * exists. Resolves to whether it ran.
   *
   * @example
   * await store.once(event, (tx) => tx.query('UPDATE accounts SET credits = credits + 1'));
   */
  once(
    event: EventOrKey,
    work: (tx: PoolClient) => unknown,
    options?: OnceOptions,
  ): Promise<boolean>;
  /**
   * Writes the marker inside your own transaction. `query` runs a statement there and returns its
   * rows. Resolves to false if the marker exists, and you then skip your writes.
   *
   * @example
   * if (!(await store.markOnce(event, (sql, params) => manager.query(sql, params)))) return;
   */
  markOnce(
    event: EventOrKey,
    query: (sql: string, params: string[]) => PromiseLike<unknown>,
    options?: OnceOptions,
  ): Promise<boolean>;
  /** Drops a marker, so that its writes can happen again. `forget` leaves markers alone. */
  forgetOnce(event: EventOrKey, options?: OnceOptions): Promise<void>;
}

// A Client has the same methods, and would run every caller's statements in one transaction.
const aPool: Rule = {
  expected: 'a pg Pool (not a Client)',
  accepts: (value) => isJsonObject(value) && 'totalCount' in value,
};

/**
 * A store on PostgreSQL. It creates its tables on first use and prunes them as it goes.
 *
 * @example
 * const store = postgresStore({ pool: new pg.Pool({ connectionString: process.env.DATABASE_URL }) });
 * webhook({ provider, secret, store, namespace: 'contracts' });
 */
export function postgresStore(options: PostgresStoreOptions): PostgresStore {
  checkOptions('postgresStore()', options, {
    pool: required(aPool),
    oncePool: aPool,
    schema: aSchemaName,
    ...SQL_STORE_RULES,
  });
  const { pool, oncePool = pool } = options;
  const settings = toSqlSettings(options);
  const sql = statementsFor(options);
  const scheduleEvents = pruneSchedule(settings.events);
  const scheduleMarkers = pruneSchedule(settings.markers);
  let hasTables = !settings.createTables;
  let creating: Promise<void> | undefined;

  async function createTables(): Promise<void> {
    try {
      await pool.query(sql.createTables);
      hasTables = true;
    } finally {
      creating = undefined;
    }
  }

  function ready(): Promise<void> {
    creating ??= createTables();
    return creating;
  }

  async function touchesRow(statement: string, ...params: (string | number)[]): Promise<boolean> {
    if (!hasTables) await ready();
    return (await pool.query(statement, params)).rowCount === 1;
  }

  const pruneEvents = (): Promise<unknown> => touchesRow(sql.pruneEvents);
  const pruneMarkers = (): Promise<unknown> => touchesRow(sql.pruneMarkers);

  return {
    async claim(key, token, leaseMs) {
      scheduleEvents(pruneEvents);
      if (await touchesRow(sql.claim, storeKey(key), token, leaseMs)) return 'claimed';
      // A statement of its own, because the first one's snapshot may predate the row that it met.
      return (await touchesRow(sql.findDone, key)) ? 'done' : 'in_flight';
    },
    renew: async (key, token, leaseMs) => touchesRow(sql.renew, storeKey(key), token, leaseMs),
    async complete(key, retentionMs) {
      scheduleEvents(pruneEvents);
      await touchesRow(sql.complete, storeKey(key), retentionMs);
    },
    async release(key, token) {
      await touchesRow(sql.release, storeKey(key), token);
    },
    async forget(key) {
      await touchesRow(sql.forget, storeKey(key));
    },

    async once(event, work, onceOptions) {
      const key = markerKey(event, onceOptions);
      if (!hasTables) await ready();
      scheduleMarkers(pruneMarkers);
      return inTransaction(oncePool, async (tx) => {
        // A concurrent copy waits here for the first one's commit or rollback.
        const isFirst = isFirstMark(await tx.query(sql.mark, [key]));
        if (isFirst) await work(tx);
        return isFirst;
      });
    },
    async markOnce(event, query, onceOptions) {
      const key = markerKey(event, onceOptions);
      // Waiting for the pool would deadlock when callers' transactions hold all its connections.
      if (!hasTables) await query(sql.createTables, []);
      scheduleMarkers(pruneMarkers);
      return isFirstMark(await query(sql.mark, [key]));
    },
    async forgetOnce(event, onceOptions) {
      await touchesRow(sql.unmark, markerKey(event, onceOptions));
    },
  };
}
