// Runs one of the query builders' examples, on tables that do not exist yet.
import { postgresStore } from '@hookonce/postgres';
import knex from 'knex';
import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';

const [name, url] = process.argv.slice(2);
const { spendCredit } = await import(`./${name}.ts`);
const pool = new pg.Pool({ connectionString: url });
const db =
  name === 'knex'
    ? knex({ client: 'pg', connection: url })
    : new Kysely({ dialect: new PostgresDialect({ pool }) });
const store = postgresStore({ pool, tablePrefix: `${name}_` });
const spend = (key) => spendCredit(db, store, { key }, name);

await pool.query('CREATE TABLE IF NOT EXISTS accounts (id text, credits int CHECK (credits >= 0))');
await pool.query('INSERT INTO accounts VALUES ($1, 0)', [name]);
const overdrawn = await spend('contracts::a').catch(({ code }) => code);
await pool.query('UPDATE accounts SET credits = 5');
const copies = await Promise.all(Array.from({ length: 8 }, () => spend('contracts::a')));
const another = await spend('contracts::b');
const { rows } = await pool.query('SELECT credits FROM accounts WHERE id = $1', [name]);
console.log(
  JSON.stringify({ overdrawn, took: copies.filter(Boolean).length, another, ...rows[0] }),
);
process.exit();
