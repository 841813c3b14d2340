// What only a real process shows: its project, its terminal, its pipes and its end.
import { once } from 'node:events';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { hasSqlite } from '../../inbox/support.ts';
import { freePort } from '../../support/servers-process.ts';
import { describeWith } from '../../support/servers-vitest.ts';
import { run, scratchFolder } from '../run.ts';
import { BIN, inShell, launch, ROOT, sqliteApp, usePostgres } from './support.ts';

const isLinux = process.platform === 'linux';
const until = (condition) => vi.waitUntil(condition, 20_000);

const install = (folder, name) =>
  symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));

/** A folder with its own copies of these packages, which share no class with the workspace's. */
function projectWith(...names) {
  const folder = scratchFolder();
  const filter = (path) => !/\/(cjs|src|node_modules)$|\.d\.ts$/.test(path);
  for (const name of names) {
    const to = join(folder, 'node_modules/@hookonce', name);
    cpSync(join(ROOT, 'packages', name), to, { recursive: true, filter });
  }
  install(folder, 'raw-body');
  return folder;
}

describeWith(['own postgres'], 'on PostgreSQL', () => {
  const newApp = usePostgres();

  test("it uses the project's packages, and names the one that is missing", async () => {
    const app = await newApp();
    await app.send({ id: 'e1' });
    const tools = projectWith('cli', 'core', 'providers');
    const bin = join(tools, 'node_modules/@hookonce/cli/bin.js');
    const runIn = (cwd, ...args) =>
      launch(process.execPath, [bin, 'inbox', ...args], { cwd, env: app.env }).finished;
    const naming = (code, text) => ({ code, stdout: '', stderr: expect.stringContaining(text) });

    expect(await runIn(tools, 'list')).toMatchObject(naming(2, '@hookonce/postgres is not'));
    const cwd = projectWith('core', 'postgres');
    expect(await runIn(cwd, 'list')).toMatchObject(naming(2, 'pg is not'));
    install(cwd, 'pg');
    expect(await runIn(cwd, 'dashboard')).toMatchObject(naming(2, '@hookonce/dashboard is not'));
    expect(await runIn(cwd, 'list', '--schema', 'public')).toMatchObject(naming(3, app.schema));
    expect(await runIn(cwd, 'dismiss', '--id', 'e1', '--yes')).toMatchObject({ code: 0 });
    expect(await app.inbox.count()).toMatchObject({ dismissed: 1 });
  });

  test('a wrong server, database, role or schema is named, and the password is not', async () => {
    const { server, schema, pool, inbox } = await newApp();
    await inbox.list();
    const urlOf = (role, port, name) =>
      `postgres://${role}:hun@ter2@127.0.0.1:${port}/${name}?sslpassword=ter2&ter2`;
    const right = urlOf('postgres', server.port, 'postgres');
    for (const [args, hint] of [
      [['list', '--database', urlOf('postgres', await freePort(), 'postgres')], 'ECONNREFUSED'],
      [['list', '--database', urlOf('postgres', server.port, 'typo')], '"typo" does not exist'],
      [['list', '--database', urlOf('nobody', server.port, 'postgres')], '"nobody" does not'],
      [['list', '--database', right], `--schema ${schema}`],
      [['migrate', '--yes', '--database', right, '--schema', 'typo'], '"typo" does not exist'],
    ]) {
      const { code, stdout, stderr } = await run(['inbox', ...args], { env: {} });
      expect({ code, stdout }).toEqual({ code: 3, stdout: '' });
      expect(stderr).toContain(hint);
      expect(stderr).not.toContain('ter2');
    }
    expect((await pool.query("SELECT FROM pg_namespace WHERE nspname = 'typo'")).rowCount).toBe(0);
    const found = await run(['inbox', 'list', '--database', right, '--schema', schema], {
      env: {},
    });
    expect(found.code).toBe(0);
  });

  test.runIf(isLinux)('in a terminal it asks, and Ctrl-C there changes nothing', async () => {
    const app = await newApp();
    await app.send({ id: 'e1' });
    async function type(keys) {
      const command = `exec "${process.execPath}" "${BIN}" inbox dismiss --id e1`;
      const env = { ...app.env, PATH: process.env.PATH };
      const { child, output, finished } = launch('script', ['-qec', command, '/dev/null'], { env });
      await until(() => output.stdout.includes('[y/N]'));
      child.stdin.write(keys);
      return [(await finished).code, (await app.inbox.count()).dismissed];
    }
    expect(await type('\u0003')).toEqual([130, 0]);
    expect(await type('y\r')).toEqual([0, 1]);
  });

  test('a slow change shows its progress, and Ctrl-C stops it', async () => {
    const app = await newApp();
    // More than one page of a plan.
    await Promise.all(Array.from({ length: 300 }, (_, index) => app.send({ id: `e${index}` })));
    const blocker = await app.pool.connect();
    await blocker.query('BEGIN; SELECT FROM hookonce_inbox_jobs FOR UPDATE');
    const { child, output, finished } = app.spawn(['dismiss', '--since', '0', '--yes', '--json']);
    try {
      await until(() => output.stderr.includes('0 of 300'));
      child.kill('SIGINT');
      await until(() => output.stderr.includes('Stopping'));
    } finally {
      blocker.release(true);
    }

    const { code, stdout } = await finished;
    const { count } = JSON.parse(stdout);
    expect([code, count < 300]).toEqual([130, true]);
    expect((await app.inbox.actions()).items).toMatchObject([{ state: 'stopped', count }]);
    expect(await app.drain()).toEqual({ processed: 300 - count });
  });

  test('a reader may leave early, but a full disk is an error', async () => {
    const app = await newApp();
    const filler = 'x'.repeat(200_000);
    for (const id of ['e1', 'e2', 'e3']) await app.send({ id, filler });
    const shell = (script) => inShell(`set -o pipefail; ${script}`, app.env).finished;

    // It has stopped, or it would say how many it has exported.
    const head = await shell('hookonce inbox export | head -c 5');
    expect(head).toMatchObject({ code: 0, stdout: '{"ver', stderr: '' });
    expect((await shell('hookonce inbox export | wc -l')).stdout.trim()).toBe('3');
    if (isLinux) expect((await shell('hookonce inbox export > /dev/full')).code).toBe(3);
    expect((await shell('hookonce inbox dismiss --since 0 --yes 2>&1 | true')).code).toBe(0);
    expect(await app.inbox.count()).toMatchObject({ dismissed: 3 });
  });

  test('the dashboard answers only to its token, under a loopback name', async () => {
    const app = await newApp();
    await app.send({ id: 'e1' });
    const { child, output, finished } = app.spawn(['dashboard', '--by', 'ops']);
    const [url] = await until(() => /http:\S+/.exec(output.stdout));
    const { origin, hostname, pathname } = new URL(url);
    const statusOf = async (path, headers = {}) =>
      (await once(get(origin + path, { headers }), 'response'))[0].resume().statusCode;

    expect(hostname).toBe('127.0.0.1');
    const { status, headers } = await fetch(url);
    expect([status, headers.get('set-cookie')]).toEqual([200, null]);
    expect(headers.get('referrer-policy')).toBe('same-origin');
    expect(await statusOf(pathname, { host: 'localhost:9' })).toBe(200);
    expect(await statusOf(pathname, { host: 'localhost.rebound.invalid' })).toBe(403);
    for (const path of [
      '/',
      '/events',
      `${pathname.slice(0, -2)}/`,
      `${pathname.slice(0, -1)}x/`,
    ]) {
      expect(await statusOf(path)).toBe(403);
    }

    const pause = (origin) =>
      fetch(`${url}pause?namespace=contracts&reason=Test`, { method: 'POST', headers: { origin } });
    expect((await pause('http://127.0.0.1:9')).status).toBe(403);
    expect((await pause(origin)).url).toContain(url);
    expect(await app.inbox.pauses()).toMatchObject([{ by: 'ops' }]);
    child.kill('SIGINT');
    expect(await finished).toMatchObject({ code: 0 });

    const viewer = app.start(['dashboard', '--read-only', '--json']);
    await until(() => viewer.output.stdout);
    const [{ url: other }] = viewer.json();
    expect(new URL(other).pathname).not.toBe(pathname);
    expect((await fetch(`${other}erase?id=e1`)).status).toBe(403);
    viewer.host.emit('SIGINT');
    await viewer.finished;
  });
});

test('it ends with an error if the server takes the connection and says nothing', async () => {
  const server = createServer((socket) => socket.on('error', () => {})).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const env = { HOOKONCE_DATABASE: `postgres://app@127.0.0.1:${server.address().port}/app` };
  const { finished } = launch(process.execPath, [BIN, 'inbox', 'list'], { env });
  expect(await finished).toMatchObject({ code: 3, stdout: '' });
});

describe.runIf(hasSqlite)('on SQLite', () => {
  test("a file that is not an inbox's is left as it is", async () => {
    const [text, other] = ['notes.txt', 'other.db'].map((name) => join(scratchFolder(), name));
    writeFileSync(text, 'These are notes, and no database. '.repeat(9));
    new (process.getBuiltinModule('node:sqlite').DatabaseSync)(other).exec('CREATE TABLE t (c)');
    for (const path of [text, other]) {
      const before = readFileSync(path);
      expect(await run(['inbox', 'list', '--database', path], { env: {} })).toMatchObject({
        code: 3,
        stderr: expect.stringContaining(path),
      });
      expect(readFileSync(path)).toEqual(before);
    }
  });

  test('without node:sqlite it uses better-sqlite3', async () => {
    const app = await sqliteApp();
    await app.send({ id: 'e1' });
    const args = ['--no-experimental-sqlite', BIN, 'inbox', 'erase', '--id', 'e1', '--yes'];
    expect(await launch(process.execPath, args, { env: app.env }).finished).toMatchObject({
      code: 0,
    });
    expect(await app.inbox.count()).toMatchObject({ erased: 1 });
  });

  test('migrate creates the file', async () => {
    const env = { HOOKONCE_DATABASE: join(scratchFolder(), 'new.db') };
    expect((await run(['inbox', 'migrate', '--yes'], { env })).code).toBe(0);
    expect((await run(['inbox', 'list'], { env })).code).toBe(0);
  });
});
