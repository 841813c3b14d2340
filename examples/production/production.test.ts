import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { signDelivery } from '@hookonce/core/testing';
import { signclad } from '@hookonce/providers';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { anyPostgres } from '../../test/support/servers.ts';
import { freePort } from '../../test/support/servers-process.ts';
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

describeWith(['postgres'], 'the production example', () => {
  test('counts once for each tenant, and finishes its work on SIGTERM', async () => {
    const postgres = await anyPostgres();
    const pool = new pg.Pool({ connectionString: postgres.url }).on('error', () => {});
    onTestFinished(() => pool.end().then(postgres.stop));
    await pool.query(readFileSync(here('schema.sql'), 'utf8'));
    await pool.query("INSERT INTO tenants VALUES ('a', '{secret-a}'), ('b', '{old-b,secret-b}')");
    const rows = async (text) => (await pool.query({ text, rowMode: 'array' })).rows;

    const env = { DATABASE_URL: postgres.url, HOST: '127.0.0.1', PORT: '0' };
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

    expect(await send('a', 'secret-a')).toBe('accepted');
    expect(await send('a', 'secret-a')).toBe('duplicate');
    // The signature's event comes late, after the completion has run.
    await eventually(async () =>
      expect(await rows('SELECT sum(completed_documents)::int FROM tenants')).toEqual([[1]]),
    );
    expect(await send('a', 'secret-a', 'document_signed')).toBe('accepted');
    const health = async () => (await fetch(`http://127.0.0.1:${receiver.port}/health`)).json();
    await eventually(async () =>
      expect(await health()).toEqual({ waiting: 0, failed: 0, oldestWaitingMs: 0 }),
    );
    for (const tenant of ['b', 'unknown', '%00']) {
      expect(await send(tenant, 'secret-a')).toBe('signature_mismatch');
    }

    // The lock holds tenant b's event open while the worker is told to stop.
    const locker = await pool.connect();
    await locker.query("BEGIN; SELECT FROM tenants WHERE id = 'b' FOR UPDATE");
    expect(await send('b', 'secret-b')).toBe('accepted');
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

  test('is unhealthy without its database', async () => {
    const env = {
      DATABASE_URL: `postgres://127.0.0.1:${await freePort()}/absent`,
      HOST: '127.0.0.1',
      PORT: '0',
    };
    const { port } = await start('receiver.ts', env);
    expect((await fetch(`http://127.0.0.1:${port}/health`)).status).toBe(503);
  });
});
