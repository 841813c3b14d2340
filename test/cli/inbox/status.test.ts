import { expect, test } from 'vitest';
import { inShell, namespace, onEachDatabase } from './support.ts';

onEachDatabase((newApp) => {
  async function statusOf(app, ...args) {
    const { code, json } = await app.run('status', '--json', ...args);
    return { code, ...json()[0] };
  }
  const paste = (app, line) => inShell(`${line} --yes`, app.env).finished;

  test('it exits 1 for a failure, and prints the commands that end it', async () => {
    const app = await newApp();
    const tenant = "O'Neil & $(exit 9)";
    await app.send({ id: 'done' });
    await app.drain();
    expect(await statusOf(app)).toMatchObject({
      code: 0,
      problems: [],
      stats: { contracts: { counts: { done: 1 } } },
    });

    for (const id of ['e1', 'e2']) await app.send({ id, error: 'No such user' }, { tenant });
    await app.send({ id: 'e3', error: 'The disk is full' });
    await app.drain();
    const { code, problems } = await statusOf(app);
    expect([code, problems.map(({ count }) => count).sort()]).toEqual([1, [1, 2]]);
    const cause = problems.find(({ count }) => count === 1).filter.cause;
    expect((await app.run('list', '--cause', cause, '--json')).json()).toMatchObject([
      { id: 'e3' },
    ]);

    const own = await app.spawn(['status', '--tenant', tenant]).finished;
    expect(own).toMatchObject({ code: 1, stderr: '' });
    expect(own.stdout).not.toContain('No such user');
    expect(await paste(app, /hookonce inbox dismiss.*/.exec(own.stdout))).toMatchObject({
      code: 0,
    });
    expect(await app.inbox.count()).toMatchObject({ dismissed: 2, failed: 1 });
    expect((await statusOf(app, '--tenant', tenant)).code).toBe(0);
    expect((await statusOf(app, '--no-tenant')).code).toBe(1);
  });

  test('it keeps to the consumer that is asked for', async () => {
    const app = await newApp();
    await app.send({ id: 'e1', error: 'No such user' });
    await app.drain({ consumer: 'crm', from: 'beginning' });
    await app.drain({ consumer: 'archive', from: 'beginning', on: { '*'() {} } });
    expect(await statusOf(app, '--consumer', 'archive')).toMatchObject({ code: 0, problems: [] });
    expect(await statusOf(app, '--consumer', 'crm', '--namespace', namespace)).toMatchObject({
      code: 1,
      problems: [{ kind: 'failed', consumer: 'crm' }],
    });
  });

  test('a forgotten pause is no alarm at first, and has its own command', async () => {
    const app = await newApp();
    await app.send({ id: 'e1' }, { tenant: 'acme' });
    await app.inbox.pause({ namespace }, { by: 'ops' });
    await app.exec('UPDATE hookonce_inbox_pauses SET since_us = since_us - 7200000000');
    await app.inbox.pause({ namespace, tenant: 'acme' });

    const { code, pauses, problems } = await statusOf(app, '--tenant', 'acme');
    expect([code, pauses.length]).toEqual([0, 2]);
    expect(problems).toMatchObject([{ kind: 'forgotten_pause', commands: [expect.any(String)] }]);
    await paste(app, problems[0].commands[0]);
    expect(await app.inbox.pauses()).toMatchObject([{ tenant: 'acme' }]);
  });

  test('a stale secret is urgent, although there is no event', async () => {
    const app = await newApp();
    await app.send({ id: 'e1' }, { tenant: 'acme', secret: 'the-secret-that-was-replaced' });
    await app.inbox.stats();
    expect(await statusOf(app, '--namespace', namespace, '--tenant', 'acme')).toMatchObject({
      code: 1,
      problems: [{ kind: 'refused' }],
    });
  });
});
