import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { signDelivery } from '@hookonce/core/testing';
import { signclad } from '@hookonce/providers';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { anyPostgres, anyRedis } from '../../test/support/servers.ts';
import { describeWith } from '../../test/support/servers-vitest.ts';

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

async function start(file, env) {
  const child = spawn(process.execPath, ['--import', 'tsx', here(file)], {
    env: { ...process.env, ...env },
  });
  onTestFinished(() => child.kill('SIGKILL'));
  const exitCode = once(child, 'exit').then(([code]) => code);
  const [line] = await once(child.stdout, 'data');
  return { port: /\d+/.exec(line)?.[0], stop: () => child.kill('SIGTERM') && exitCode };
}

describeWith(['redis', 'postgres'], 'the production example', () => {
  test('counts once for each tenant, and finishes its work on SIGTERM', async () => {
    const [redis, postgres] = await Promise.all([anyRedis(), anyPostgres()]);
    const pool = new pg.Pool({ connectionString: postgres.url }).on('error', () => {});
    onTestFinished(() => Promise.all([redis.stop(), pool.end().then(postgres.stop)]));
    await pool.query(readFileSync(here('schema.sql'), 'utf8'));
    await pool.query("INSERT INTO tenants VALUES ('a', '{secret-a}'), ('b', '{old-b,secret-b}')");
    const rows = async (text) => (await pool.query({ text, rowMode: 'array' })).rows;

    const env = {
      REDIS_URL: redis.url,
      DATABASE_URL: postgres.url,
      QUEUE_NAME: redis.name,
      HOST: '127.0.0.1',
      PORT: '0',
    };
    const [receiver, worker] = await Promise.all([
      start('receiver.ts', env),
      start('worker.ts', env),
    ]);
    async function send(tenant, secret, type = 'document_completed', id = type) {
      const delivery = signDelivery({ provider: signclad(), secret, type, id });
      const url = `http://127.0.0.1:${receiver.port}/hooks/signclad/${tenant}`;
      const answer = await (await fetch(url, { method: 'POST', ...delivery })).json();
      return answer.status ?? answer.code;
    }

    expect(await send('a', 'secret-a')).toBe('processed');
    expect(await send('a', 'secret-a')).toBe('duplicate');
    expect(await send('a', 'secret-a', 'document_signed')).toBe('processed');
    for (const tenant of ['b', 'unknown', '%00']) {
      expect(await send(tenant, 'secret-a')).toBe('signature_mismatch');
    }

    // The lock holds tenant b's job open while the worker is told to stop.
    const locker = await pool.connect();
    await locker.query("BEGIN; SELECT FROM tenants WHERE id = 'b' FOR UPDATE");
    expect(await send('b', 'secret-b')).toBe('processed');
    const blocked = 'SELECT FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))';
    await eventually(async () => expect((await locker.query(blocked)).rowCount).toBeGreaterThan(0));
    const exitCodes = Promise.all([receiver.stop(), worker.stop()]);
    await locker.query('COMMIT');
    locker.release();

    expect(await exitCodes).toEqual([0, 0]);
    expect(await rows('SELECT id, completed_documents FROM tenants ORDER BY id')).toEqual([
      ['a', 1],
      ['b', 1],
    ]);
    expect(await rows('SELECT status FROM documents')).toEqual([['Completed'], ['Completed']]);
  }, 90_000);
});
