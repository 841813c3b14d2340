// Users have stored format 2. If a test here fails, change the code or add a migration, and not the fixtures.
import { createHash } from 'node:crypto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { migration1 as postgres1 } from '../../packages/postgres/src/inbox/migrations/1.ts';
import { migration2 as postgres2 } from '../../packages/postgres/src/inbox/migrations/2.ts';
import { migration1 as sqlite1 } from '../../packages/sqlite/src/inbox/migrations/1.ts';
import { migration2 as sqlite2 } from '../../packages/sqlite/src/inbox/migrations/2.ts';
import { today } from './code.ts';
import { fixture, onEachDatabase } from './databases.ts';
import { namespace, sendersOf } from './story.ts';
import { encryptionKey, viewOfFormat2 } from './story-2.ts';

test('the fixtures are as they were written', () => {
  const names = ['postgres', 'sqlite'].flatMap((kind) =>
    ['.sql', '-rows.sql', '-view.txt'].map((ending) => kind + ending),
  );
  const all = names.map((name) => fixture(name, 2)).join('');
  expect(createHash('sha256').update(all).digest('hex')).toBe(
    '9403673930d0b8121a86645099743f7492b293df8d832aecf93393bdb8efe588',
  );
});

test('the migrations up to it are as they were', () => {
  const names = { inbox: 'hookonce_inbox', index: 'hookonce_inbox' };
  for (const migration of [postgres1, postgres2]) {
    expect(fixture('postgres.sql', 2)).toContain(migration(names));
  }
  for (const migration of [sqlite1, sqlite2]) {
    expect(fixture('sqlite.sql', 2)).toContain(migration(names.inbox, 'hookonce_markers'));
  }
});

onEachDatabase((create, kind) => {
  /** The process's clock is set back to when the rows were written, as held deliveries expire. */
  async function load() {
    const database = await create();
    await database.exec(fixture(`${kind}.sql`, 2));
    await database.exec(fixture(`${kind}-rows.sql`, 2));
    const { writtenAt, view } = JSON.parse(fixture(`${kind}-view.txt`, 2));
    const { now } = Date;
    const aheadMs = Date.now() - writtenAt - 1_000;
    vi.spyOn(Date, 'now').mockImplementation(() => now() - aheadMs);
    return { inbox: database.open({ encryptionKey }), view };
  }

  test('format 2 opens whole', async () => {
    const { inbox, view } = await load();
    expect(await viewOfFormat2(inbox)).toMatchObject(view);
  });

  test('its work, markers and held deliveries go on where they stood', async () => {
    const { inbox } = await load();
    const runs = [];
    const on = { '*': async ({ id }, { once }) => runs.push(`${id} ${await once(() => {})}`) };
    const drain = async (consumer) => {
      await inbox.drain({ namespace, consumer, from: 'beginning', on, concurrency: 1 });
      return runs.splice(0).sort();
    };
    expect(await sendersOf(today, inbox).send('sealed', 'of-sealed', { tenant: 'sealed' })).toBe(
      'duplicate',
    );
    expect(await drain('default')).toEqual([]);
    await inbox.replay({ consumer: 'crm', state: ['failed', 'dismissed'] });
    const owner = { namespace, tenant: 'sealed', provider: today.bbSign() };
    expect(await inbox.recheck({ ...owner, secret: 'whsec_wrong' })).toEqual({
      accepted: 1,
      stillHeld: 0,
    });
    expect(await drain('crm')).toEqual([
      'added true',
      'dismissed false',
      'given-up false',
      'held-sealed true',
    ]);
    await inbox.resume({ namespace, consumer: 'default' });
    expect(await drain('default')).toEqual(
      expect.arrayContaining(['first true', 'replayed false', 'sealed true']),
    );
  });

  test('a watch does not tell its open failures again, and tells of their end', async () => {
    const { inbox } = await load();
    const [onProblem, onResolved] = [vi.fn(), vi.fn()];
    const { filter, key } = (await inbox.problems()).find(
      ({ kind, consumer }) => kind === 'failed' && consumer === 'crm',
    );
    await inbox.dismiss(filter);
    const watcher = inbox.watch({ onProblem, onResolved, everyMs: 10 });
    onTestFinished(() => watcher.close());
    await expect.poll(() => onResolved.mock.calls.map(([problem]) => problem.key)).toEqual([key]);
    expect(onProblem.mock.calls.filter(([{ kind }]) => kind === 'failed')).toEqual([]);
  });
});
