import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { fixture } from '../../migration/databases.ts';
import { run, SECRET, scratchFolder } from '../run.ts';
import { inShell, namespace, onEachDatabase, ROOT } from './support.ts';

const HOSTILE = '\u001b[2J\u009b\u202e\u2028\u007f\r\nforged';
const isText = (output) =>
  !/[\p{Cc}\p{Cf}\p{Zl}]/u.test(output.replaceAll('\n', '')) && !/^forged/m.test(output);

onEachDatabase((newApp) => {
  /** Two failed events of acme, and a failed and a done one without a tenant. */
  async function withFailures() {
    const app = await newApp();
    await app.send({ id: 'a1', subject: 'doc_1', error: 'No such user' }, { tenant: 'acme' });
    await app.send({ id: 'a2', error: 'Disk full', to: 'ann@example.com' }, { tenant: 'acme' });
    await app.send({ id: 'n1', subject: 'doc_1', error: 'No such user' });
    await app.send({ id: 'n2', type: 'viewed' });
    await app.drain();
    const ids = async (...args) => {
      const { code, stdout } = await app.run('list', '--json', ...args);
      expect(code).toBe(0);
      return (stdout.match(/.+/g) ?? []).map((line) => JSON.parse(line).id);
    };
    return Object.assign(app, { ids });
  }

  test('list takes each filter, and pages', async () => {
    const app = await withFailures();
    expect(await app.ids()).toEqual(['n2', 'n1', 'a2', 'a1']);
    expect(await app.ids('--tenant', 'acme')).toEqual(['a2', 'a1']);
    expect(await app.ids('--no-tenant', '--state', 'failed')).toEqual(['n1']);
    expect(await app.ids('--state', 'done,waiting', '--state', 'erased')).toEqual(['n2']);
    expect(await app.ids('--type', 'viewed', '--namespace', namespace)).toEqual(['n2']);
    expect(await app.ids('--subject', 'doc_1', '--consumer', 'default')).toEqual(['n1', 'a1']);
    expect(await app.ids('--text', 'ANN@', '--since', '1h')).toEqual(['a2']);
    expect(await app.ids('--until', '1h')).toEqual([]);

    const first = await app.run('list', '--limit', '3');
    expect(first.stdout.match(/ failed | done /g)).toHaveLength(3);
    const [cursor] = /--cursor[ =]\S+/.exec(first.stderr);
    expect(await app.ids(...cursor.split(' '), '--limit', 'all')).toEqual(['a1']);
  });

  test('show has the errors, and the digits that were sent', async () => {
    const app = await newApp();
    const numbers = '"order":820982911946154508,"price":1.10';
    await app.send(`{"id":"e1","type":"paid",\n${numbers},"error":"No such user"}`);
    await app.drain();
    const [{ ref, key }] = (await app.inbox.list()).items;

    const { stdout } = await app.run('show', ref);
    for (const part of ['No such user', '820982911946154508', '1.10'])
      expect(stdout).toContain(part);
    const asJson = await app.run('show', '--key', key, '--json');
    expect(asJson.stdout).toContain(numbers);
    expect(asJson.json()).toMatchObject([{ ref, state: 'failed', payload: { id: 'e1' } }]);
    expect(await app.run('show', '--id', 'e2')).toMatchObject({ code: 2, stdout: '' });
  });

  test('text from a delivery stays text', async () => {
    const app = await newApp();
    const event = { id: HOSTILE, type: HOSTILE, subject: HOSTILE, error: HOSTILE, [HOSTILE]: 1 };
    await app.send(event, { tenant: HOSTILE });
    await app.drain();
    await app.inbox.pause({ namespace, type: HOSTILE }, { by: HOSTILE, reason: HOSTILE });

    const failed = ['--state', 'failed'];
    const commands = [
      ['status'],
      ['list'],
      ['show', ...failed],
      ['export'],
      ['erase', ...failed, '--dry-run'],
    ];
    for (const args of commands.flatMap((each) => [each, [...each, '--json']])) {
      const { stdout, stderr } = await app.run(...args);
      expect(stdout + stderr, args.join(' ')).toSatisfy(isText);
      expect(stdout + stderr).toContain('\\u202e');
    }
    expect((await app.run('resume', '--namespace', namespace)).stderr).toSatisfy(isText);
    expect((await app.run('show', ...failed, '--json')).json()[0].payload).toEqual(event);
  });

  test('a change needs consent, and is recorded', async () => {
    const app = await withFailures();
    const acme = ['--tenant', 'acme'];
    for (const kind of ['replay', 'dismiss', 'erase']) {
      const refused = await app.run(kind, ...acme);
      expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('2 events') });
      const counted = await app.run(kind, ...acme, '--dry-run', '--yes', '--json');
      expect(counted.json()).toMatchObject([{ planned: 2, count: 0 }]);
    }
    expect((await app.inbox.actions()).items).toEqual([]);

    await app.run('dismiss', ...acme, '--yes', '--by', 'ops', '--reason', 'Closed');
    expect(await app.ids('--state', 'dismissed')).toEqual(['a2', 'a1']);
    const replayed = await app.spawn(['replay', ...acme, '-y', '--reset-once', '--json']).finished;
    expect(JSON.parse(replayed.stdout)).toMatchObject({ kind: 'replay', planned: 2, count: 2 });
    await app.run('erase', '--text', 'ann@example.com', '--yes');
    expect(await app.inbox.count()).toMatchObject({ waiting: 1, erased: 1, failed: 1, done: 1 });

    const by = userInfo().username;
    expect((await app.inbox.actions()).items).toMatchObject([
      { kind: 'erase', by, count: 1 },
      { kind: 'replay', by, count: 2, resetOnce: true },
      { kind: 'dismiss', by: 'ops', reason: 'Closed', count: 2 },
    ]);
    expect(await app.run('dismiss', '--state', 'done')).toMatchObject({ code: 0 });
  });

  test('an erasure counts only the errors of other events as further places', async () => {
    const app = await withFailures();
    await app.send({ id: 'own', error: 'No account for bea@example.com' });
    await app.drain();
    const erase = () => app.run('erase', '--text', 'bea@example.com', '--dry-run', '--json');
    expect((await erase()).json()).toMatchObject([{ planned: 1, traces: 0 }]);

    await app.send({ id: 'other' });
    await app.drain({ on: { '*': () => Promise.reject(new Error('It is bea@example.com')) } });
    expect((await erase()).json()).toMatchObject([{ planned: 1, traces: 1 }]);
  });

  test('a change takes what it counted, and not what has come to match since', async () => {
    const app = await withFailures();
    async function answer(text, meanwhile) {
      const { host, output, finished } = app.start(['erase', '--tenant', 'acme'], { isTTY: true });
      await vi.waitUntil(() => output.stderr.includes('[y/N]'), 10_000);
      await meanwhile?.();
      host.stdin.end(text);
      return (await finished).code;
    }
    expect([await answer('\n'), await answer('yesterday\n'), await answer('')]).toEqual([1, 1, 1]);
    expect(await app.ids('--state', 'erased')).toEqual([]);

    expect(await answer('y\n', () => app.send({ id: 'late' }, { tenant: 'acme' }))).toBe(0);
    expect(await app.inbox.count({ tenant: 'acme' })).toMatchObject({ erased: 2, waiting: 1 });
  });

  test('a subject that two tenants share is not erased without naming one', async () => {
    const app = await withFailures();
    expect(await app.run('erase', '--subject', 'doc_1', '--yes')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--no-tenant'),
    });
    expect(await app.ids('--state', 'erased')).toEqual([]);
  });

  test('pause holds events until the command that it prints is pasted into a shell', async () => {
    const app = await newApp();
    const tenant = `-it's $(exit 9) \\ é${HOSTILE}\n`;
    await app.send({ id: 'e1', type: "$HOME's *" }, { tenant });
    const scope = ['--namespace', namespace, `--tenant=${tenant}`, '--type', "$HOME's *"];
    expect((await app.run('pause', ...scope)).code).toBe(2);
    expect(await app.inbox.pauses()).toEqual([]);

    const database = ['--database', app.env.HOOKONCE_DATABASE];
    const details = ['--until', '2h', '--reason', 'Import', '--by', 'ops', '--yes'];
    const { stdout } = await app.run('pause', ...scope, ...details, ...database);
    const [paused] = await app.inbox.pauses();
    expect(paused).toMatchObject({ tenant, by: 'ops', reason: 'Import' });
    expect((paused.until - paused.since) / 3_600_000).toBeCloseTo(2, 1);
    expect(await app.drain()).toEqual({});
    expect((await app.run('resume', '--namespace', namespace, '--yes')).code).toBe(2);

    const [line] = /hookonce inbox resume.*/.exec(stdout);
    expect(await inShell(`${line} --yes`).finished).toMatchObject({ code: 0 });
    expect(await app.drain()).toEqual({ processed: 1 });
    expect((await app.inbox.actions()).items).toMatchObject([
      { kind: 'resume' },
      { kind: 'pause' },
    ]);
  });

  test('what export saves passes verify', async () => {
    const app = await withFailures();
    const folder = join(scratchFolder(), 'evidence');
    const { json } = await app.run('export', '--tenant', 'acme', '--save', folder, '--json');
    expect(readdirSync(folder)).toHaveLength(2);
    const [{ saved }] = json();
    expect(statSync(saved).mode & 0o777).toBe(0o600);
    expect((await app.run('export', '--id', 'a1')).stdout).toBe(readFileSync(saved, 'utf8'));
    expect((await app.run('export', '--save', folder)).code).toBe(2);

    const module = join(scratchFolder(), 'plain.mjs');
    writeFileSync(
      module,
      `import { defineProvider, timestampedHmac } from '${join(ROOT, 'packages/core/dist/index.js')}';
      export default defineProvider({ name: 'plain', scheme: timestampedHmac({ header: 'Signature' }), id: 'id', type: 'type' });`,
    );
    const env = { HOOKONCE_SECRET: SECRET };
    expect(await run(['verify', saved, '-p', module], { env })).toMatchObject({ code: 0 });
  });

  test('keys and the table prefix come from the environment', async () => {
    const app = await newApp();
    const [key, other] = [1, 2].map(() => randomBytes(32).toString('base64'));
    const inbox = app.open({ encryptionKey: key, tablePrefix: 'sealed' });
    await app.send({ id: 'e1', to: 'ann@example.com' }, { inbox });
    const show = (keys) =>
      app.start(['show', '--id', 'e1'], {
        env: { HOOKONCE_TABLE_PREFIX: 'sealed', HOOKONCE_ENCRYPTION_KEY: keys },
      }).finished;

    expect((await show(`${other}, ${key}`)).stdout).toContain('ann@example.com');
    const stderr = expect.stringContaining('HOOKONCE_ENCRYPTION_KEY');
    expect(await show(undefined)).toMatchObject({ code: 3, stdout: '', stderr });
    const damaged = await show(key.slice(4));
    expect(damaged).toMatchObject({ code: 2, stderr });
    expect(damaged.stderr).not.toContain(key.slice(4));
  });

  const EVERY_COMMAND = [
    ['status'],
    ['list'],
    ['show', '--id', 'e1'],
    ['export'],
    ['dashboard'],
    ...['replay', 'dismiss', 'erase', 'pause', 'resume'].map((name) => [
      name,
      '--yes',
      '--namespace',
      namespace,
    ]),
  ];

  async function expectAllToFail(app, flags, code, hint, commands = EVERY_COMMAND) {
    const before = await app.tables();
    for (const args of commands) {
      expect(await app.run(...args, ...flags), args[0]).toMatchObject({
        code,
        stdout: '',
        stderr: expect.stringContaining(hint),
      });
    }
    expect(await app.tables()).toEqual(before);
  }

  test('only migrate creates tables', async () => {
    const app = await newApp();
    await expectAllToFail(app, [], 3, 'has no inbox');
    await expectAllToFail(app, [], 2, '--yes', [['migrate']]);

    const migrate = async () => (await app.run('migrate', '--yes', '--json')).json()[0].outcome;
    expect([await migrate(), await migrate()]).toEqual(['created', 'unchanged']);
    expect(await app.open({ createTables: false }).list()).toMatchObject({ items: [] });
    await expectAllToFail(app, ['--table-prefix', 'other'], 3, '--table-prefix hookonce');

    await app.exec('UPDATE hookonce_inbox_format SET version = 9, oldest_reader = 9');
    await expectAllToFail(app, [], 3, 'Upgrade', [['list'], ['migrate', '--yes']]);
  });

  test('only migrate changes the tables of format 1', async () => {
    const app = await newApp();
    await app.exec(fixture(`${app.kind}.sql`));
    await app.exec(fixture(`${app.kind}-rows.sql`).replaceAll('public.', ''));
    await expectAllToFail(app, [], 3, 'hookonce inbox migrate');

    const { code, stderr } = await app.spawn(['migrate', '--yes']).finished;
    expect(code).toBe(0);
    const [, count] = /(\d+) events/.exec(stderr);
    expect((await app.run('list', '--json', '--limit', 'all')).json()).toHaveLength(Number(count));
  });

  test('a mistyped namespace, consumer or tenant is an error', async () => {
    const app = await withFailures();
    const commands = EVERY_COMMAND.filter(([name]) => name !== 'dashboard').map((args) =>
      args.slice(0, args[1] === '--yes' ? 2 : 3),
    );
    await expectAllToFail(app, ['--namespace', 'contract'], 2, 'contracts', commands);
    await expectAllToFail(app, ['--consumer', 'crm'], 2, 'default', [['status'], ['replay', '-y']]);
    await expectAllToFail(app, ['--tenant', 'acne'], 2, 'acne', [['status']]);
  });
});
