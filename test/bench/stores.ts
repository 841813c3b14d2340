import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { Store } from '@hookonce/core';
import { postgresDdl, postgresStore } from '@hookonce/postgres';
import { redisStore } from '@hookonce/redis';
import { Redis } from 'ioredis';
import pg from 'pg';
import { startPostgres, startRedis, whatIsMissing } from '../support/servers.ts';
import type { Figure } from './figure.ts';
import { type Contender, inFlight, race } from './rounds.ts';
import { RETENTION_MS } from './workload.ts';

const LEASE_MS = 30_000;

// Random, so that inserts land all over an index as real ids do.
const freshKey = (): string => `stripe::${randomUUID()}`;

function throughStore(events: number, store: Store): Contender {
  return inFlight(events, async () => {
    const key = freshKey();
    assert.equal(await store.claim(key, randomUUID(), LEASE_MS), 'claimed');
    await store.complete(key, RETENTION_MS);
  });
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

  try {
    await tableOf('bare', 100_000);
    const bare = inFlight(2000, async () => {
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
    });
    const few = throughStore(2000, await tableOf('few', 100_000));
    const many = throughStore(2000, await tableOf('many', 1_000_000));
    await pool.query('CHECKPOINT');

    const ratio = await race({ bare, few, many }, 21);
    yield {
      work: 'PostgreSQL store, against two round trips',
      ...ratio('few', 'bare'),
      atLeast: 0.9,
    };
    const work = 'PostgreSQL store of 1,000,000 against 100,000';
    yield { work, ...ratio('many', 'few'), atLeast: 0.9 };
  } finally {
    await pool.end();
    await server.stop();
  }
}

export async function* measure(): AsyncGenerator<Figure> {
  for (const [need, section] of [
    ['redis', measureRedis],
    ['postgres', measurePostgres],
  ] as const) {
    const missing = whatIsMissing([need]);
    if (missing) console.error(`Skipped the ${need} store: ${missing}.`);
    else yield* section();
  }
}
