import type { Store, WebhookEvent } from '@hookonce/core';
import { postgresStore } from '@hookonce/postgres';
import { redisStore } from '@hookonce/redis';
import { sqliteStore } from '@hookonce/sqlite';
import BetterSqlite from 'better-sqlite3';
import { Cluster, Redis } from 'ioredis';
import pg from 'pg';
import { createClient, createClientPool, createCluster, createSentinel } from 'redis';
import { expectTypeOf, test } from 'vitest';

declare const event: WebhookEvent;

test('redisStore takes the clients of both drivers', () => {
  expectTypeOf(redisStore({ client: new Redis() })).toEqualTypeOf<Store>();
  redisStore({ client: new Cluster([]) });
  redisStore({ client: createClient() });
  redisStore({ client: createClient({ RESP: 2 }) });
  redisStore({ client: createClientPool() });
  redisStore({ client: createCluster({ rootNodes: [] }) });
  redisStore({ client: createSentinel({ name: 'main', sentinelRootNodes: [] }) });
  // @ts-expect-error: a promise of a client is not a client
  redisStore({ client: createClient().connect() });
});

test("PostgreSQL's once lends a client", () => {
  const store = postgresStore({ pool: new pg.Pool() });
  expectTypeOf(store).toExtend<Store>();
  const ran = store.once(event, (tx) => expectTypeOf(tx).toEqualTypeOf<pg.PoolClient>());
  expectTypeOf(ran).toEqualTypeOf<Promise<boolean>>();
  // @ts-expect-error: a Client is not a Pool
  postgresStore({ pool: new pg.Client() });
});

test("SQLite's once lends the caller's own kind of database, and is synchronous", () => {
  const store = sqliteStore({ database: new BetterSqlite() });
  expectTypeOf(store).toExtend<Store>();
  const ran = store.once(event, (tx) => {
    expectTypeOf(tx).toEqualTypeOf<BetterSqlite.Database>();
  });
  expectTypeOf(ran).toEqualTypeOf<boolean>();
  sqliteStore({ path: 'a.db' }).once(event, (tx) => tx.prepare('SELECT ?').run(event.id));
  // @ts-expect-error: an async callback would outlive the transaction
  store.once(event, async () => {});
  // @ts-expect-error: one or the other
  sqliteStore({ path: 'a.db', database: new BetterSqlite() });
});

test("SQLite's markOnce is async only if its query is", () => {
  const store = sqliteStore({ path: 'a.db' });
  expectTypeOf(store.markOnce(event, () => [])).toEqualTypeOf<boolean>();
  expectTypeOf(store.markOnce(event, async () => [])).toEqualTypeOf<Promise<boolean>>();
});
