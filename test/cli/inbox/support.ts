import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import {
  createReceiver,
  defineProvider,
  giveUp,
  type Inbox,
  timestampedHmac,
} from '@hookonce/core';
import { signDelivery } from '@hookonce/core/testing';
import { postgresInbox } from '@hookonce/postgres';
import { sqliteInbox } from '@hookonce/sqlite';
import pg from 'pg';
import { beforeAll, describe, onTestFinished } from 'vitest';
import { hasSqlite, newPath } from '../../inbox/support.ts';
import { type OwnServer, startPostgres, uniqueName } from '../../support/servers.ts';
import { describeWith } from '../../support/servers-vitest.ts';
import { SECRET, start } from '../run.ts';

export const ROOT = join(import.meta.dirname, '../../..');
export const BIN = join(ROOT, 'packages/cli/bin.js');

export const namespace = 'contracts';

export const provider = defineProvider({
  name: 'plain',
  scheme: timestampedHmac({ header: 'Signature' }),
  id: 'id',
  type: 'type',
  subject: 'subject',
});

const FAILING = {
  '*'({ payload }) {
    if (payload.error) throw giveUp(payload.error);
  },
};

/** A database, with an app that uses it and the command line pointed at it. */
function appOn({ env, open, ...database }) {
  let own: Inbox | undefined;
  const begin = (args, options = {}) =>
    start(['inbox', ...args], { ...options, env: { ...env, ...options.env } });
  return {
    ...database,
    env,
    open,
    get inbox() {
      own ??= open();
      return own;
    },
    /** Takes fields or a whole body. An event with an `error` fails when it runs. */
    async send(event, { tenant, inbox = this.inbox, secret = SECRET } = {}) {
      const owner = tenant
        ? { tenant: () => ({ id: tenant, secret: SECRET }) }
        : { secret: SECRET };
      const options = { provider, inbox, namespace, storeTimeoutMs: 20_000, onError() {} };
      const body = typeof event === 'string' ? event : JSON.stringify({ type: 'signed', ...event });
      await createReceiver({ ...options, ...owner }).handle(
        signDelivery({ provider, secret, body }),
      );
    },
    drain(options = {}) {
      return this.inbox.drain({ namespace, on: FAILING, onError() {}, ...options });
    },
    start: begin,
    /** In this process, which is much quicker. */
    run: (...args) => begin(args).finished,
    spawn: (args, options = {}) =>
      launch(process.execPath, [BIN, 'inbox', ...args], { env, ...options }),
  };
}

/** A real process, with no other environment than the one that is given. */
export function launch(program, args, { env = {}, cwd = ROOT, ...options } = {}) {
  const child = spawn(program, args, { cwd, env: { NODE_NO_WARNINGS: '1', ...env }, ...options });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name]?.setEncoding('utf8').on('data', (text) => (output[name] += text));
  }
  const finished = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }));
  return { child, output, finished };
}

/** Runs lines as a person would paste them. */
export const inShell = (script, env = {}) =>
  launch(
    'bash',
    ['--norc', '-c', `hookonce() { "${process.execPath}" "${BIN}" "$@"; }\n${script}`],
    {
      env: { PATH: process.env.PATH, ...env },
    },
  );

/** Call it in a suite. It returns a function that makes an app with an empty schema. */
export function usePostgres() {
  let server: OwnServer;
  beforeAll(async () => {
    server = await startPostgres();
    return server.stop;
  });
  return async () => {
    const schema = uniqueName();
    const url = `${server.url}?options=-csearch_path%3D${schema}`;
    const pool = new pg.Pool({ connectionString: url }).on('error', () => {});
    onTestFinished(() => pool.end());
    await pool.query(`CREATE SCHEMA ${schema}`);
    const tables = 'SELECT tablename FROM pg_tables WHERE schemaname = $1 ORDER BY 1';
    return appOn({
      kind: 'postgres',
      server,
      schema,
      pool,
      env: { HOOKONCE_DATABASE: url },
      open: (options) => postgresInbox({ pool, ...options }),
      exec: (sql) => pool.query(sql),
      tables: async () => (await pool.query(tables, [schema])).rows,
    });
  };
}

export async function sqliteApp() {
  const path = newPath();
  const database = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path);
  database.exec('PRAGMA journal_mode = WAL');
  return appOn({
    kind: 'sqlite',
    path,
    env: { HOOKONCE_DATABASE: path },
    open: (options) => sqliteInbox({ database, ...options }),
    exec: async (sql) => database.exec(sql),
    tables: async () => database.prepare('SELECT name FROM sqlite_master ORDER BY 1').all(),
  });
}

export function onEachDatabase(suite) {
  describeWith(['own postgres'], 'on PostgreSQL', () => suite(usePostgres()));
  describe.runIf(hasSqlite)('on SQLite', () => suite(sqliteApp));
}
