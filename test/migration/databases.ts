import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { beforeAll, describe, expect, onTestFinished, vi } from 'vitest';
import { hasSqlite, newPath } from '../inbox/support.ts';
import { type Server, startPostgres, uniqueName } from '../support/servers.ts';
import { describeWith } from '../support/servers-vitest.ts';
import { SQLITE_DRIVERS, today } from './code.ts';
import { viewOf } from './story.ts';

export const fixture = (name, format = 1) =>
  readFileSync(join(import.meta.dirname, `../inbox/format-${format}`, name), 'utf8');

// The dumps' leases and their retry must stay in the future.
export const CENTURY_MS = 36_500 * 24 * 3_600_000;
const postponing = (time) => `
  UPDATE hookonce_inbox_events SET due_at = due_at + ${time} WHERE state = 'waiting' AND attempts > 0;
  UPDATE hookonce_inbox_lanes SET due_at = due_at + ${time} WHERE token IS NOT NULL
    OR lane IN (SELECT lane FROM hookonce_inbox_events WHERE state = 'waiting' AND attempts > 0);`;

const FOR_EVER = { retentionMs: Infinity };

/** Call it in a suite. It returns a function that makes an empty database. */
export function usePostgres() {
  let server: Server;
  beforeAll(async () => {
    server = await startPostgres();
    return server.stop;
  });
  return async (settings = '') => {
    const name = uniqueName();
    const admin = new pg.Pool({ connectionString: server.url });
    await admin.query(`CREATE DATABASE ${name} ${settings}`).finally(() => admin.end());
    const place = server.url.replace(/postgres$/, name);
    function connect({ role = 'postgres', ...options } = {}) {
      const connectionString = place.replace('postgres@', `${role}@`);
      const pool = new pg.Pool({ connectionString, ...options }).on('error', () => {});
      onTestFinished(() => void pool.end());
      return pool;
    }
    const own = connect({ max: 1 });
    const rows = async (text) => (await own.query({ text, rowMode: 'array' })).rows;
    return {
      kind: 'postgres',
      name,
      place,
      connect,
      ddl: today.postgresInboxDdl(),
      exec: (sql) => own.query(sql),
      rows,
      tables: async () =>
        (await rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")).flat(),
      open: (options = {}, code = today) =>
        code.postgresInbox({ pool: options.pool ?? connect(), ...FOR_EVER, ...options }),
      openStore: (options = {}) => today.postgresStore({ pool: connect(), ...options }),
      postpone: (ms) => postponing(`${ms} * interval '1 millisecond'`),
    };
  };
}

function newSqlite(driver) {
  const place = newPath();
  function connect() {
    const database = SQLITE_DRIVERS[driver](place);
    database.exec('PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL');
    return database;
  }
  const own = connect();
  const rows = async (sql) => own.prepare(sql).all().map(Object.values);
  return {
    kind: 'sqlite',
    driver,
    place,
    ddl: today.sqliteInboxDdl(),
    exec: async (sql) => own.exec(sql),
    rows,
    tables: async () => (await rows("SELECT name FROM sqlite_master WHERE type = 'table'")).flat(),
    open: (options = {}, code = today) =>
      code.sqliteInbox({ database: connect(), ...FOR_EVER, ...options }),
    openStore: () => today.sqliteStore({ database: connect() }),
    postpone: postponing,
  };
}

/** `suite` gets a function that makes an empty database, and its kind. */
export function onEachDatabase(suite) {
  describeWith(['own postgres'], 'PostgreSQL', () => suite(usePostgres(), 'postgres'));
  describe.runIf(hasSqlite).each(Object.keys(SQLITE_DRIVERS))('%s', (driver) =>
    suite(async () => newSqlite(driver), 'sqlite'),
  );
}

/** Loads what the release wrote in `story.ts`, with its leases still running. */
export async function loadFormat1(database) {
  await database.exec(fixture(`${database.kind}.sql`));
  await database.exec(fixture(`${database.kind}-rows.sql`));
  await database.exec(database.postpone(CENTURY_MS));
  return database;
}

/** Expects the inbox to say all that the release said of those rows. */
export async function expectWhole({ kind }, inbox) {
  const { writtenAt, view } = JSON.parse(fixture(`${kind}-view.txt`));
  for (const item of [...view.items, ...view.records]) {
    if (item.state !== 'waiting' || item.attempt === 0) continue;
    item.nextAttemptAt = new Date(Date.parse(item.nextAttemptAt) + CENTURY_MS).toISOString();
  }
  // Refusals are shown for a day.
  const clock = vi.spyOn(Date, 'now').mockReturnValue(writtenAt + 1_000);
  expect(await viewOf(inbox, view).finally(() => clock.mockRestore())).toEqual(view);
}

/** Every value of every table in the catalogue. */
export async function textOfTables({ tables, rows }) {
  const values = [];
  for (const table of await tables()) values.push(...(await rows(`SELECT * FROM ${table}`)).flat());
  return values.map((value) => (ArrayBuffer.isView(value) ? Buffer.from(value) : value)).join('\n');
}
