import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Inbox } from '@hookonce/core';
import { postgresInbox } from '@hookonce/postgres';
import { sqliteInbox, sqliteStore } from '@hookonce/sqlite';
import { Queue } from 'bullmq';
import pg from 'pg';
import type { Need } from '../support/servers.ts';
import { type Assignment, NAMESPACE, QUEUE_NAME, type ScenarioName } from './protocol.ts';

type Place = Pick<Assignment, 'ledgerFile' | 'redisUrl' | 'postgresUrl'>;

/** Where the application's writes land. It has no constraint that could hide a double. */
interface Ledger {
  create(place: Place): unknown;
  read(place: Place): Promise<string[]>;
}

interface Scenario {
  title: string;
  needs: Need[];
  workers: number;
  ledger: Ledger;
  promise: 'exactly once' | 'at least once' | 'none';
}

const CREATE = 'CREATE TABLE effects (id text)';
const READ = 'SELECT id FROM effects';
const DRAIN_TIMEOUT_MS = 60_000;

const idsOf = (rows: unknown[]): string[] => rows.map((row) => (row as { id: string }).id);

async function querySqlite({ ledgerFile }: Place, sql: string): Promise<string[]> {
  const { database } = sqliteStore({ path: ledgerFile, createTables: false });
  const rows = database.prepare(sql).all();
  database.close();
  return idsOf(rows);
}

async function queryPostgres({ postgresUrl }: Place, sql: string): Promise<string[]> {
  const client = new pg.Client(postgresUrl);
  await client.connect();
  return idsOf((await client.query(sql).finally(() => client.end())).rows);
}

/** A job that is still waiting when time is up, or has failed, counts as lost. */
async function drainQueue({ redisUrl }: Place): Promise<void> {
  const queue = new Queue(QUEUE_NAME, { connection: { url: redisUrl } });
  const deadline = Date.now() + DRAIN_TIMEOUT_MS;
  const unfinished = () => queue.getJobCountByTypes('waiting', 'active', 'delayed');
  while ((await unfinished()) > 0 && Date.now() < deadline) await sleep(100);
  await queue.close();
}

/** Waits for as long as the workers make progress. What they leave counts as lost. */
async function drainInbox(inbox: Inbox): Promise<void> {
  for (let least = Infinity, deadline = Infinity; least > 0 && Date.now() < deadline; ) {
    const { waiting = 0, running = 0 } = (await inbox.stats())[NAMESPACE]?.counts ?? {};
    if (waiting + running < least)
      [least, deadline] = [waiting + running, Date.now() + DRAIN_TIMEOUT_MS];
    await sleep(100);
  }
}

const table = (query: typeof querySqlite): Ledger => ({
  create: (place) => query(place, CREATE),
  read: (place) => query(place, READ),
});

const textFile: Ledger = {
  create() {},
  read: async ({ ledgerFile }) => readFileSync(ledgerFile, 'utf8').trimEnd().split('\n'),
};

export const SCENARIOS: Record<ScenarioName, Scenario> = {
  sqlite: {
    title: 'SQLite, with once',
    needs: ['Node 22'],
    workers: 0,
    ledger: table(querySqlite),
    promise: 'exactly once',
  },
  postgres: {
    title: 'PostgreSQL, with once',
    needs: ['own postgres'],
    workers: 0,
    ledger: table(queryPostgres),
    promise: 'exactly once',
  },
  redis: {
    title: 'Redis, lease only',
    needs: ['own redis'],
    workers: 0,
    ledger: textFile,
    promise: 'at least once',
  },
  queue: {
    title: 'Redis and BullMQ, with once',
    needs: ['own redis', 'own postgres'],
    workers: 2,
    ledger: {
      ...table(queryPostgres),
      read: (place) => drainQueue(place).then(() => queryPostgres(place, READ)),
    },
    promise: 'exactly once',
  },
  'sqlite-inbox': {
    title: 'SQLite inbox, with once',
    needs: ['Node 22'],
    workers: 2,
    ledger: {
      ...table(querySqlite),
      async read(place) {
        const inbox = sqliteInbox({ path: place.ledgerFile });
        await drainInbox(inbox).finally(() => inbox.database.close());
        return querySqlite(place, READ);
      },
    },
    promise: 'exactly once',
  },
  'postgres-inbox': {
    title: 'PostgreSQL inbox, with once',
    needs: ['own postgres'],
    workers: 2,
    ledger: {
      ...table(queryPostgres),
      async read(place) {
        const pool = new pg.Pool({ connectionString: place.postgresUrl }).on('error', () => {});
        await drainInbox(postgresInbox({ pool })).finally(() => pool.end());
        return queryPostgres(place, READ);
      },
    },
    promise: 'exactly once',
  },
  naive: {
    title: 'Naive: mark first, then work',
    needs: ['own redis'],
    workers: 0,
    ledger: textFile,
    promise: 'none',
  },
};
