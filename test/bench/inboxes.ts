import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  createReceiver,
  type Inbox,
  type ReceiverOptions,
  type ReceiverRequest,
} from '@hookonce/core';
import { postgresInbox } from '@hookonce/postgres';
import { stripe } from '@hookonce/providers';
import { sqliteInbox } from '@hookonce/sqlite';
import pg from 'pg';
import { startPostgres } from '../support/servers.ts';
import { skipsWithout } from './needs.ts';
import { inFlight } from './rounds.ts';
import { eventsOfSize, KIB, SECRET, stripeHeaders } from './workload.ts';

export const NAMESPACE = 'bench';

/** A database with its default, durable settings. */
export interface Engine {
  name: 'PostgreSQL' | 'SQLite';
  /** An inbox with tables of its own. */
  open(tablePrefix: string): Inbox;
  /** Returns a function that runs the statement. Its parameters are `$1` and so on. */
  prepare(sql: string): (...params: (string | Buffer)[]) => unknown;
}

export async function* engines(): AsyncGenerator<Engine> {
  if (!skipsWithout('own postgres')) {
    const server = await startPostgres();
    const pool = new pg.Pool({ connectionString: server.url }).on('error', () => {});
    yield {
      name: 'PostgreSQL',
      open: (tablePrefix) => postgresInbox({ pool, tablePrefix }),
      prepare:
        (sql) =>
        (...params) =>
          pool.query(sql, params),
    };
    await pool.end().then(server.stop);
  }
  if (!skipsWithout('Node 22')) {
    const folder = mkdtempSync(join(tmpdir(), 'hookonce-'));
    const { database } = sqliteInbox({ path: join(folder, 'bench.db') });
    yield {
      name: 'SQLite',
      open: (tablePrefix) => sqliteInbox({ database, tablePrefix }),
      prepare(sql) {
        const statement = database.prepare(sql.replace(/\$\d+/g, '?'));
        return (...params) => statement.run(...params);
      },
    };
    database.close();
    rmSync(folder, { recursive: true });
  }
}

const eventOf = eventsOfSize(KIB);

/** 1 KiB, with a random id. A subject of up to seven characters keeps that size. */
export function deliveryAbout(subject: string = randomUUID().slice(0, 7)): ReceiverRequest {
  const id = `evt_${randomUUID().slice(-24)}`;
  const body = eventOf(id).replace('in_1QxZ', subject.padStart(7, '0'));
  return { url: '/hooks/stripe', headers: stripeHeaders(body), body: Buffer.from(body) };
}

/** Returns a function that sends a delivery, which must get 200. */
export function endpoint(
  options: Partial<ReceiverOptions>,
): (request: ReceiverRequest) => Promise<void> {
  const all = { provider: stripe(), secret: SECRET, namespace: NAMESPACE, storeTimeoutMs: 30_000 };
  const { handle } = createReceiver({ ...all, ...options });
  return async (request) => assert.match((await handle(request)).body, /accepted|processed/);
}

export async function fill(
  inbox: Inbox,
  count: number,
  subjectOf?: (n: number) => string,
): Promise<void> {
  const send = endpoint({ inbox });
  let n = 0;
  await inFlight(count, () => send(deliveryAbout(subjectOf?.(n++))))();
}
