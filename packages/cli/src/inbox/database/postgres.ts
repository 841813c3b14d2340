import type { Inbox } from '@hookonce/core';
import { fromProject } from '../project.ts';
import type { Connection, Table } from './connection.ts';
import type { Place } from './place.ts';

interface Pool {
  query<Row>(text: string, values?: unknown[]): Promise<{ rows: Row[] }>;
  on(event: 'error', listener: () => void): unknown;
  end(): Promise<void>;
}

type Driver = { default: { Pool: new (options: object) => Pool } };
type Package = { postgresInbox(options: object): Inbox };

const POOL_OPTIONS = {
  application_name: 'hookonce',
  max: 4,
  connectionTimeoutMillis: 10_000,
  query_timeout: 60_000,
};

const TABLES = `SELECT nspname AS schema, relname AS name,
    coalesce(nspname = $1, pg_table_is_visible(pg_class.oid)) AS "isInReach"
  FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
  WHERE relkind = 'r' AND relname LIKE '%inbox%' ORDER BY 1, 2`;

export async function connectPostgres({ address, options }: Place): Promise<Connection> {
  const { postgresInbox } = await fromProject<Package>('@hookonce/postgres');
  const { default: pg } = await fromProject<Driver>('pg');
  const pool = new pg.Pool({ connectionString: address, ...POOL_OPTIONS });
  // An idle connection that drops is replaced. If that fails, the next call says so.
  pool.on('error', () => {});

  return {
    inbox: ({ createTables }) => postgresInbox({ pool, ...options, createTables }),
    tables: async () => (await pool.query<Table>(TABLES, [options.schema ?? null])).rows,
    async countRows({ name }) {
      const table = options.schema ? `"${options.schema}".${name}` : name;
      const { rows } = await pool.query<{ count: string }>(`SELECT count(*) FROM ${table}`);
      return Number(rows[0]?.count);
    },
    close: () => pool.end(),
  };
}
