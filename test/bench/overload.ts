// Deliveries sent by the clock, and then at half of capacity. Each store is slowed by 2 or 20 ms, so
// that it is the limit. "Normal after" lasts until the last refusal or slow answer.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createReceiver, type Store, type WebhookEvent } from '@hookonce/core';
import { postgresStore } from '@hookonce/postgres';
import { stripe } from '@hookonce/providers';
import { redisStore } from '@hookonce/redis';
import { sqliteStore } from '@hookonce/sqlite';
import { Redis } from 'ioredis';
import pg from 'pg';
import { faultyLink } from '../support/faulty-link.ts';
import { startPostgres, startRedis } from '../support/servers.ts';
import type { Figure } from './figure.ts';
import { skipsWithout } from './needs.ts';
import { eventsOfSize, freshId, KIB, SECRET, stripeHeaders } from './workload.ts';

const OVERLOAD_MS = 10_000;
const AFTERWARDS_MS = 4_000;
const NORMAL_ANSWER_MS = 250;

/** Resolves to whether the delivery was processed. Anything else must be a 503. */
type Deliver = () => Promise<boolean>;

function deliveriesTo(store: Store, handler: (event: WebhookEvent) => unknown = () => {}): Deliver {
  const eventOf = eventsOfSize(KIB);
  const options = { provider: stripe(), secret: SECRET, store, namespace: 'bench', onError() {} };
  const { handle } = createReceiver({ ...options, on: { '*': handler } });
  return async () => {
    // Signed only if the receiver looks, because that is the sender's work, and shares this thread.
    const body = eventOf(freshId());
    const headers = { [Symbol.iterator]: () => Object.entries(stripeHeaders(body)).values() };
    const { status, body: answer } = await handle({ headers: headers as unknown as Headers, body });
    assert(status === 200 || status === 503, answer);
    return status === 200;
  };
}

/** Successes a second, with enough in flight to keep the store busy. */
async function capacityOf(deliver: Deliver, forMs: number): Promise<number> {
  const startedAt = performance.now();
  let successes = 0;
  const lanes = Array.from({ length: 256 }, async () => {
    while (performance.now() - startedAt < forMs) {
      if (await deliver()) successes++;
      else await sleep(10);
    }
  });
  await Promise.all(lanes);
  return (successes * 1000) / (performance.now() - startedAt);
}

/** Sends by the clock, whatever the answers do. */
async function offer(perSecond: number, forMs: number, send: () => void): Promise<void> {
  const startedAt = performance.now();
  for (let sent = 0, elapsedMs = 0; elapsedMs < forMs; ) {
    await sleep(1);
    elapsedMs = Math.min(performance.now() - startedAt, forMs);
    for (; sent < (elapsedMs * perSecond) / 1000; sent++) send();
  }
}

async function* overload(name: string, deliver: Deliver): AsyncGenerator<Figure> {
  await capacityOf(deliver, 1_000);
  for (const times of [2.5, 10]) {
    const capacity = await capacityOf(deliver, 4_000);
    const endsAt = performance.now() + OVERLOAD_MS;
    let successes = 0;
    let abnormalAt = endsAt;
    let unanswered = 0;
    async function send(): Promise<void> {
      unanswered++;
      const sentAt = performance.now();
      const isProcessed = await deliver();
      const now = performance.now();
      unanswered--;
      if (isProcessed && now <= endsAt) successes++;
      if (!isProcessed || now - sentAt > NORMAL_ANSWER_MS) abnormalAt = Math.max(abnormalAt, now);
    }
    await offer(capacity * times, OVERLOAD_MS, send);
    await offer(capacity / 2, AFTERWARDS_MS, send);
    while (unanswered > 0) await sleep(10);

    const work = `${name}, offered ${times} x capacity`;
    const value = (successes * 1000) / OVERLOAD_MS / capacity;
    yield { work: `${work}: successes`, value, unit: 'x', atLeast: 0.8 };
    yield {
      work: `${work}: normal after`,
      value: (abnormalAt - endsAt) / 1000,
      unit: 's',
      atMost: 3,
    };
  }
}

async function* onPostgres(): AsyncGenerator<Figure> {
  const server = await startPostgres();
  for (const [roundTripMs, usesOnce] of [
    [2, true],
    [20, false],
  ] as const) {
    const link = await faultyLink(server.url, { roundTripMs });
    const pool = new pg.Pool({ connectionString: link.url });
    const store = postgresStore({ pool });
    const write = (event: WebhookEvent) => store.once(event, (tx) => tx.query('SELECT'));
    const name = usesOnce ? 'PostgreSQL with once' : 'PostgreSQL';
    yield* overload(name, deliveriesTo(store, usesOnce ? write : undefined));
    await pool.end();
    link.close();
  }
  await server.stop();
}

async function* onRedis(): AsyncGenerator<Figure> {
  const server = await startRedis();
  const link = await faultyLink(server.url, { roundTripMs: 20 });
  const client = new Redis(link.url);
  yield* overload('Redis', deliveriesTo(redisStore({ client })));
  client.disconnect();
  link.close();
  await server.stop();
}

async function* onSqlite(): AsyncGenerator<Figure> {
  const folder = mkdtempSync(join(tmpdir(), 'hookonce-'));
  const store = sqliteStore({ path: join(folder, 'bench.db') });
  // About 2 ms of work, so that the database runs out before the thread that also makes the load.
  const work = store.database.prepare(
    'WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r LIMIT 10000) SELECT sum(n) FROM r',
  );
  const write = (event: WebhookEvent) => store.once(event, () => work.get());
  yield* overload('SQLite with once', deliveriesTo(store, write));
  store.database.close();
  rmSync(folder, { recursive: true });
}

export async function* measure(): AsyncGenerator<Figure> {
  if (!skipsWithout('own postgres')) yield* onPostgres();
  if (!skipsWithout('own redis')) yield* onRedis();
  if (!skipsWithout('Node 22')) yield* onSqlite();
}
