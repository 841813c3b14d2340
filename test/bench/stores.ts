// `claim` and `complete`, against `SET NX` and `SET` on Redis, or `INSERT` and `UPDATE` on PostgreSQL.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { Store } from '@hookonce/core';
import { postgresDdl, postgresStore } from '@hookonce/postgres';
import { redisStore } from '@hookonce/redis';
import { Redis } from 'ioredis';
import pg from 'pg';
import { startPostgres, startRedis } from '../support/servers.ts';
import type { Figure } from './figure.ts';
import { skipsWithout } from './needs.ts';
import { type Contender, inFlight, race } from './rounds.ts';
import { RETENTION_MS } from './workload.ts';

const LEASE_MS = 30_000;

// Random, so that inserts land all over an index as real ids do.
const freshKey = (): string => `stripe::${randomUUID()}`;

// As a receiver calls it.
const CALL = { timeoutMs: 2_000 };

function throughStore(events: number, store: Store, callers?: number): Contender {
  async function record(): Promise<void> {
    const key = freshKey();
    assert.equal(await store.claim(key, randomUUID(), LEASE_MS, CALL), 'claimed');
    await store.complete(key, RETENTION_MS, CALL);
  }
  return inFlight(events, record, callers);
}

async function* measureRedis(): AsyncGenerator<Figure> {
  const server = await startRedis();
  const client = new Redis(server.url);
  try {
    const bare = inFlight(10_000, async () => {
      const key = freshKey();
      assert.equal(await client.set(key, randomUUID(), 'PX', LEASE_MS, 'NX'), 'OK');
      await client.set(key, 'done', 'PX', RETENTION_MS);
    });
    const ratio = await race({ bare, store: throughStore(10_000, redisStore({ client })) }, 21);
    yield { work: 'Redis store, against two round trips', ...ratio('store', 'bare'), atLeast: 0.9 };
  } finally {
    client.disconnect();
    await server.stop();
  }
}

async function* measurePostgres(): AsyncGenerator<Figure> {
  const server = await startPostgres();
  const pool = new pg.Pool({ connectionString: server.url, max: 10 }).on('error', () => {});

  async function tableOf(tablePrefix: string, records: number): Promise<Store> {
    await pool.query(postgresDdl({ tablePrefix }));
    await pool.query(`INSERT INTO ${tablePrefix}_events (key, expires_at)
      SELECT 'stripe::' || gen_random_uuid(), now() + n * interval '1 second' + interval '1 day'
      FROM generate_series(1, ${records}) AS n`);
    await pool.query(`VACUUM ANALYZE ${tablePrefix}_events`);
    return postgresStore({ pool, tablePrefix });
  }

  async function twoStatements(): Promise<void> {
    const key = freshKey();
    const claimed = await pool.query(
      `INSERT INTO bare_events VALUES ($1, $2, now() + interval '30 seconds') ON CONFLICT DO NOTHING`,
      [key, randomUUID()],
    );
    assert.equal(claimed.rowCount, 1);
    await pool.query(
      `UPDATE bare_events SET token = NULL, expires_at = now() + interval '31 days' WHERE key = $1`,
      [key],
    );
  }

  try {
    await tableOf('bare', 100_000);
    const [few, many] = [await tableOf('few', 100_000), await tableOf('many', 1_000_000)];
    await pool.query('CHECKPOINT');
    const ratio = await race(
      {
        bare: inFlight(2000, twoStatements),
        few: throughStore(4000, few),
        many: throughStore(4000, many),
        bareAlone: inFlight(300, twoStatements, 1),
        alone: throughStore(300, few, 1),
      },
      21,
    );
    const work = 'PostgreSQL store, against two statements';
    yield { work: `${work}, 64 in flight`, ...ratio('few', 'bare'), atLeast: 4 };
    yield { work: `${work}, one caller`, ...ratio('alone', 'bareAlone'), atLeast: 0.8 };
    yield {
      work: 'PostgreSQL store of 1,000,000 against 100,000',
      ...ratio('many', 'few'),
      atLeast: 0.9,
    };
  } finally {
    await pool.end();
    await server.stop();
  }
}

export async function* measure(): AsyncGenerator<Figure> {
  if (!skipsWithout('own redis')) yield* measureRedis();
  if (!skipsWithout('own postgres')) yield* measurePostgres();
}
