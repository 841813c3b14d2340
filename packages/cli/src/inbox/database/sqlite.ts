import type { Inbox } from '@hookonce/core';
import { fromProject } from '../project.ts';
import type { Connection } from './connection.ts';
import type { Place } from './place.ts';

interface Database {
  prepare(sql: string): { all(): unknown[] };
  close(): void;
}

type Driver = new (path: string) => Database;
type Package = { sqliteInbox(options: object): Inbox };

/** Both drivers create a file that does not exist, so the caller must look first. */
export async function connectSqlite({ address, options }: Place): Promise<Connection> {
  const { sqliteInbox } = await fromProject<Package>('@hookonce/sqlite');
  const database = new (await loadDriver())(address);
  const ask = <Row>(sql: string): Row[] => database.prepare(sql).all() as Row[];
  // A person can wait longer for the app's writes than a sender can.
  ask('PRAGMA busy_timeout = 10000');

  return {
    // With `path`, the inbox would change the journal mode of a file that may not even be its own.
    inbox: ({ createTables }) => sqliteInbox({ database, ...options, createTables }),
    tables: async () =>
      ask<{ name: string }>(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE '%inbox%' ORDER BY 1",
      ).map(({ name }) => ({ name, isInReach: true })),
    countRows: async ({ name }) =>
      Number(ask<{ count: number }>(`SELECT count(*) AS count FROM ${name}`)[0]?.count),
    close: async () => database.close(),
  };
}

async function loadDriver(): Promise<Driver> {
  const builtIn = process.getBuiltinModule('node:sqlite') as { DatabaseSync: Driver } | undefined;
  if (builtIn) return builtIn.DatabaseSync;
  const advice = 'Install it, use Node 22.13 or later';
  return (await fromProject<{ default: Driver }>('better-sqlite3', advice)).default;
}
