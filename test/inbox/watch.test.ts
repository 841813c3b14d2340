import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { memoryInbox } from '@hookonce/core/testing';
import { postgresInbox } from '@hookonce/postgres';
import { sqliteInbox } from '@hookonce/sqlite';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { anyPostgres, startPostgres } from '../support/servers.ts';
import { describeWith } from '../support/servers-vitest.ts';
import { hasSqlite, movableClock, namespace, newPath, senderTo } from './support.ts';

async function failOne(inbox, consumer = 'default') {
  if (consumer === 'default') await senderTo(inbox, namespace)({ id: 'e1', type: 'a' });
  const on = { a: () => Promise.reject(new Error('Ask jane@example.com')) };
  await inbox.drain({
    namespace,
    consumer,
    from: 'beginning',
    on,
    retryDelayMs: () => false,
    onError() {},
  });
}

function watch(inbox, options) {
  const watcher = inbox.watch({ everyMs: 5, name: 'test', ...options });
  onTestFinished(() => watcher.close());
  return watcher;
}

function poolOf(url) {
  const pool = new pg.Pool({ connectionString: url }).on('error', () => {});
  onTestFinished(() => pool.end());
  return pool;
}

async function tellsOnce(inbox, place) {
  const heard = [];
  async function start() {
    const child = fork(join(import.meta.dirname, 'watcher.ts'), [place], {
      execArgv: ['--import', 'tsx'],
      silent: true,
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    createInterface(child.stdout).on('line', (line) => heard.push(line));
    await once(child, 'message');
    return async () => {
      child.kill();
      expect(await once(child, 'exit')).toEqual([0, null]);
    };
  }
  await failOne(inbox);
  const stops = await Promise.all([start(), start()]);
  await failOne(inbox, 'crm');
  await expect.poll(() => heard.length).toBeGreaterThan(1);
  await Promise.all(stops.map((stop) => stop()));

  // It ends while nobody watches.
  await inbox.dismiss({ consumer: 'crm' });
  const stop = await start();
  await expect.poll(() => heard).toContain('failed crm ended');
  await stop();
  expect(heard.sort()).toEqual(['failed crm ended', 'failed crm opened', 'failed default opened']);
}

test.skipIf(!hasSqlite)('processes on SQLite tell each thing once, also across restarts', () => {
  const path = newPath();
  return tellsOnce(sqliteInbox({ path }), path);
});

describeWith(['postgres'], 'on PostgreSQL', () => {
  test('processes tell each thing once, also across restarts', async () => {
    const server = await anyPostgres();
    onTestFinished(server.stop);
    await tellsOnce(postgresInbox({ pool: poolOf(server.url) }), server.url);
  });

  test('a database that is down is one problem, and ends no other', async () => {
    const server = await startPostgres();
    onTestFinished(server.stop);
    const pool = poolOf(server.url);
    const inbox = postgresInbox({ pool });
    await failOne(inbox);
    const heard = [];
    let errors = 0;
    watch(inbox, {
      onProblem: ({ kind, isUrgent }) => heard.push(`${kind} opened ${isUrgent}`),
      onResolved: ({ kind }) => heard.push(`${kind} ended`),
      onError: () => errors++,
    });
    // A crash before the telling is recorded would rightly have it told again.
    const told = `SELECT FROM hookonce_inbox_problems WHERE details::json->>'isUnsure' = 'false'`;
    await expect.poll(async () => (await pool.query(told)).rowCount).toBe(1);
    await server.crash();
    await expect.poll(() => errors).toBeGreaterThan(5);
    await expect(inbox.problems()).rejects.toThrow();
    await server.restart();
    await expect.poll(() => heard.length).toBe(3);
    expect(heard).toEqual([
      'failed opened true',
      'database_down opened true',
      'database_down ended',
    ]);
  });
});

test('a listener that throws is called again, holds up no other problem, and is logged without its message', async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  const inbox = memoryInbox();
  await failOne(inbox);
  await failOne(inbox, 'crm');
  const calls = [];
  const refuseTwice =
    (verb) =>
    async ({ consumer, since }) => {
      const call = `${consumer} ${verb} ${since instanceof Date}`;
      calls.push(call);
      const tries = calls.filter((each) => each === call).length;
      if (consumer === 'default' && tries < 3) throw new Error('Refused by https://hooks/secret');
    };
  const watcher = watch(inbox, {
    onProblem: refuseTwice('opened'),
    onResolved: refuseTwice('ended'),
  });
  await expect.poll(() => calls.length).toBe(4);
  expect(calls.slice(0, 2)).toContain('crm opened true');
  await inbox.dismiss({ namespace });
  await expect.poll(() => calls.length).toBe(8);
  await sleep(30);
  await watcher.close();
  expect(calls.filter((call) => call.startsWith('crm'))).toEqual([
    'crm opened true',
    'crm ended true',
  ]);
  expect([calls.length, log.mock.calls.length]).toEqual([8, 4]);
  expect(log.mock.calls.join()).not.toContain('secret');
});

test('another watcher takes over from one that has gone silent, and close waits for a listener', async () => {
  const inbox = memoryInbox();
  await failOne(inbox);
  let release: () => void;
  const stuck = watch(inbox, { onProblem: () => new Promise((resolve) => (release = resolve)) });
  await expect.poll(() => release).toBeDefined();
  const onProblem = vi.fn();
  watch(inbox, { onProblem });
  const closed = vi.fn();
  stuck.close().then(closed);
  await sleep(30);
  expect([onProblem.mock.calls, closed.mock.calls]).toEqual([[], []]);
  movableClock()(61_000);
  await expect.poll(() => onProblem.mock.calls.length).toBe(1);
  release();
});

test('the end of a problem is told if a silent watcher may have told of it, and not if its listener threw', async () => {
  const inbox = memoryInbox();
  await failOne(inbox);
  let release: () => void;
  const stuck = watch(inbox, { onProblem: () => new Promise((resolve) => (release = resolve)) });
  const [onError, onResolved] = [vi.fn(), vi.fn()];
  watch(inbox, {
    name: 'refused',
    onProblem: () => Promise.reject(new Error()),
    onResolved,
    onError,
  });
  await expect.poll(() => release && onError.mock.calls.length > 0).toBe(true);
  void stuck.close();
  await inbox.dismiss({ namespace });
  movableClock()(61_000);
  const heard = [];
  watch(inbox, { onProblem: () => heard.push('opened'), onResolved: () => heard.push('ended') });
  await expect.poll(() => heard).toEqual(['ended']);
  await sleep(30);
  expect(onResolved).not.toHaveBeenCalled();
  release();
});

test('a mistake in the options throws, and two watchers without names are warned of', async () => {
  const inbox = memoryInbox();
  expect(() => inbox.watch({})).toThrow('`onProblem`');
  expect(() => inbox.watch({ onProblem() {}, every: 5 })).toThrow('`every`');
  await expect(inbox.problems({ tenant: undefined })).rejects.toThrow('`tenant`');
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  for (const _ of [1, 2]) watch(inbox, { onProblem() {}, name: undefined });
  expect(warn.mock.calls).toMatchObject([[expect.anything(), { code: 'HOOKONCE_WATCH_SHARED' }]]);
});
