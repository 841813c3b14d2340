import { postgresStore } from '@hookonce/postgres';
import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { anyPostgres } from '../../test/support/servers.ts';
import { describeWith } from '../../test/support/servers-vitest.ts';
import { accounts, spendCredit } from './credits.ts';

describeWith(['postgres'], 'the ORM example', () => {
  test("the marker rolls back and commits with Drizzle's transaction", async () => {
    const server = await anyPostgres();
    const pool = new pg.Pool({ connectionString: server.url, max: 4 }).on('error', () => {});
    onTestFinished(() => pool.end().then(server.stop));
    await pool.query(
      'CREATE TABLE accounts (id text PRIMARY KEY, credits int CHECK (credits >= 0))',
    );
    const [db, store] = [drizzle(pool), postgresStore({ pool })];
    const spend = (key) => spendCredit(db, store, { key }, 'acme');
    await db.insert(accounts).values({ id: 'acme', credits: 0 });

    await expect(spend('contracts::a')).rejects.toMatchObject({ cause: { code: '23514' } });
    await db.update(accounts).set({ credits: 5 });
    const took = await Promise.all(Array.from({ length: 12 }, () => spend('contracts::a')));
    expect(took.filter(Boolean)).toHaveLength(1);
    expect(await spend('contracts::b')).toBe(true);
    expect(await db.select().from(accounts)).toEqual([{ id: 'acme', credits: 3 }]);
  });
});
