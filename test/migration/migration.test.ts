import { expect, test } from 'vitest';
import { today } from './code.ts';
import { expectWhole, fixture, loadFormat1, onEachDatabase } from './databases.ts';
import { namespace, ODD, sendersOf } from './story.ts';

/** Runs all that is due, one at a time. Each run is its id, its attempt and which steps ran. */
async function runsOf(inbox) {
  const runs = [];
  async function handler({ id, subject }, { attempt, once }) {
    const own = await once(() => {});
    const shared = subject && (await once(() => {}, { step: 'Łódź', per: 'subject' }));
    runs.push([id, attempt, own, shared]);
  }
  await inbox.drain({ namespace, concurrency: 1, on: { '*': handler }, onError() {} });
  return runs;
}

onEachDatabase((create, kind) => {
  const format1 = async () => loadFormat1(await create());

  test('format 1 opens whole, also for several inboxes at once', async () => {
    const database = await format1();
    const inboxes = [1, 2, 3, 4].map(() => database.open());
    await Promise.all(inboxes.map((inbox) => inbox.count()));
    await expectWhole(database, inboxes[0]);
  });

  test('the work goes on where it stood', async () => {
    const database = await format1();
    const inbox = database.open();
    const runs = await runsOf(inbox);
    expect(runs.filter(([id]) => id !== 'large')).toEqual([
      ['first', 1, true, false],
      ['second', 1, true, false],
      ['replayed', 1, false, false],
    ]);
    expect(runs).toContainEqual(['large', 1, true, undefined]);

    await database.exec('UPDATE hookonce_inbox_queue SET due_us = 1 WHERE token IS NOT NULL');
    expect(await runsOf(inbox)).toEqual([
      ['running', 2, false, false],
      ['after-running', 1, true, false],
    ]);
    expect(await inbox.replay({ state: ['waiting', 'failed'], namespace })).toBe(2);
    expect((await runsOf(inbox)).map(([id]) => id).sort()).toEqual(['failed', 'retry']);
    expect(await inbox.count({ namespace })).toMatchObject({ waiting: 0, running: 0, failed: 0 });
    expect(await database.rows('SELECT namespace FROM hookonce_inbox_queue')).toEqual(
      Array(3).fill(['mail']),
    );
  });

  test('copies of its events are duplicates, and new events join their subjects', async () => {
    const inbox = (await format1()).open();
    const { send, sendBatch } = sendersOf(today, inbox);
    for (const id of ['done', 'running', 'first', 'ignored', 'erased-doc-4']) {
      expect(await send(id)).toBe('duplicate');
    }
    expect(await send(ODD, undefined, { tenant: 'Łódź: 1' })).toBe('duplicate');
    expect(await sendBatch('b1', 'b5')).toBe('duplicate');
    await send('held-back', 'doc-8');
    await send('between', 'doc-1', { seq: 15 });
    const ids = (await runsOf(inbox)).map(([id]) => id).filter((id) => id !== 'large');
    expect(ids.filter((id) => id !== 'replayed')).toEqual(['first', 'between', 'second']);
    expect(ids).toContain('replayed');
  });

  test('its failures are a problem, whose filter finds them', async () => {
    const inbox = (await format1()).open();
    const { filter } = (await inbox.problems()).find(({ kind }) => kind === 'failed');
    const { items } = await inbox.list({ cause: filter.cause });
    expect(items.map(({ id }) => id).sort()).toEqual(['failed', 'retry']);
  });

  test('its events rank as new ones do', async () => {
    const database = await format1();
    await sendersOf(today, database.open()).send('new');
    const ranks = await database.rows(`SELECT rank FROM hookonce_inbox_jobs
      JOIN hookonce_inbox_log USING (ref) WHERE id IN ('new', 'large')`);
    expect(ranks).toEqual([ranks[0], ranks[0]]);
  });

  test('its batches run, and erasing and pruning leave nothing behind', async () => {
    const database = await format1();
    const inbox = database.open();
    const seen = [];
    const on = { '*': ({ id, payload }) => void seen.push([id, payload.to]) };
    await inbox.drain({ namespace: 'mail', on });
    expect(seen.sort()).toEqual(['b3', 'b4', 'b6'].map((id) => [id, ODD]));

    await database.exec('UPDATE hookonce_inbox_queue SET due_us = 1 WHERE token IS NOT NULL');
    await runsOf(inbox);
    await inbox.erase({ since: 0 }, { by: 'me' });
    expect((await inbox.actions()).items[0].by).toBe('me');
    const markers = () => database.rows('SELECT key FROM hookonce_markers');
    // Those of subjects stay with their tombstones.
    expect((await markers()).flat()).toEqual(Array(4).fill(expect.stringMatching(/^:/)));
    const forgetful = database.open({ retentionMs: 1 });
    await expect
      .poll(() => forgetful.drain({ namespace: [namespace, 'mail'], on }).then(forgetful.list))
      .toMatchObject({ items: [] });
    expect(await markers()).toEqual([]);
    for (const table of ['log', 'deliveries', 'copies', 'history', 'changes']) {
      expect(await database.rows(`SELECT * FROM hookonce_inbox_${table}`), table).toEqual([]);
    }
  });

  test('with createTables off it waits for the DDL, which may run twice', async () => {
    const database = await format1();
    const inbox = database.open({ createTables: false });
    await expect(inbox.count()).rejects.toThrow(/version 1/);
    await database.exec(database.ddl);
    await database.exec(database.ddl);
    await expectWhole(database, inbox);
  });

  test("the DDL joins the app's own transaction", async () => {
    const database = await format1();
    const tables = await database.tables();
    await database.exec(`BEGIN; ${database.ddl} ROLLBACK`);
    expect(await database.tables()).toEqual(tables);
    await database.exec(`BEGIN; ${database.ddl} ${database.ddl} COMMIT`);
    await expectWhole(database, database.open({ createTables: false }));
  });

  test('a migration that fails changes nothing, and is tried again', async () => {
    const database = await format1();
    await database.exec('CREATE TABLE hookonce_inbox_history (mine integer)');
    const tables = await database.tables();
    const inbox = database.open();
    await expect(inbox.count()).rejects.toThrow();
    expect(await database.tables()).toEqual(tables);
    await database.exec('DROP TABLE hookonce_inbox_history');
    await expectWhole(database, inbox);
  });

  test("format 1's DDL does not bring its tables back", async () => {
    const database = await format1();
    await database.exec(database.ddl);
    await database.exec('DELETE FROM hookonce_inbox_version');
    await database.exec(fixture(`${kind}.sql`)).catch(() => {});
    expect(await database.tables()).not.toContain('hookonce_inbox_events');
    await expectWhole(database, database.open());
  });

  test('a newer format is used if it only adds, and refused if it says so', async () => {
    const database = await create();
    await database.exec(database.ddl);
    expect(await database.rows('SELECT version, oldest_reader FROM hookonce_inbox_format')).toEqual(
      [[2, 2]],
    );
    await database.exec(`INSERT INTO hookonce_inbox_format VALUES (3, 2, 0);
      ALTER TABLE hookonce_inbox_jobs ADD added text; ALTER TABLE hookonce_inbox_log ADD added text;
      ALTER TABLE hookonce_inbox_queue ADD added integer NOT NULL DEFAULT 0; ${database.ddl}`);
    const inbox = database.open();
    expect(await sendersOf(today, inbox).send('1')).toBe('accepted');
    expect(await runsOf(inbox)).toHaveLength(1);
    expect(await inbox.replay({ id: '1' })).toBe(1);

    await database.exec(`INSERT INTO hookonce_inbox_format VALUES (4, 3, 0); ${database.ddl}`);
    await expect(database.open().count()).rejects.toThrow(/version 4/);
    expect(await sendersOf(today, database.open()).send('2')).toBe('store_unavailable');
  });

  test("format 2's rows", async () => {
    const database = await create();
    const inbox = database.open();
    const { send } = sendersOf(today, inbox);
    const fields = { tenant: 'acme', seq: 7, createdAt: '2026-01-02T03:04:05Z' };
    await send('a', 'doc', fields);
    const on = { '*': () => Promise.reject('No') };
    await inbox.drain({ namespace, on, retryDelayMs: () => 3_600_000, onError() {} });
    await send('b');
    const rows = async (table, columns) => {
      const found = await database.rows(
        `SELECT ${columns} FROM hookonce_inbox_${table} ORDER BY 1`,
      );
      return found.map((row) => row.map(String).join(' | '));
    };
    const [a, b] = ['SVjBR_txDEJEcqSWhLpIh-', 'P11UWfloLh0GPCaeQ0yUSr'];
    const lane = 'E51US4IbE-vqFPGw_hhXci:contracts:acme';
    expect({
      log: await rows(
        'log',
        'id, id_digest, ref, key, tenant, provider, subject, occurred_at, sequence, extra',
      ),
      jobs: await rows('jobs', 'attempts, ref, consumer, namespace, type, state, lane, rank'),
      queue: await rows('queue', 'tier, turn, own_tier, own_turn, lane, consumer, token'),
      history: await rows('history', 'ref, consumer, attempt, outcome, error'),
    }).toEqual({
      log: [
        `a | ypeBEsobvcr6wjGzmiPcTa | ${a} | contracts:acme:a | acme | bb-sign | doc | 2026-01-02T03:04:05Z | 7 | null`,
        `b | PiPoFgA5WUoziU9lZOGxNI | ${b} | contracts::b | null | bb-sign | null | null | null | null`,
      ],
      jobs: [
        `0 | ${b} |  | contracts | envelope.completed | waiting | ${b} | c33gc33g8`,
        `1 | ${a} |  | contracts | envelope.completed | waiting | ${lane} | c01c000000000000c279b7ca98c880008`,
      ],
      queue: [`2 | : | 2 | : | ${b} |  | null`, `4 | : | 2 | :acme | ${lane} |  | null`],
      history: [`${a} |  | 1 | handler_failed | 'No'`],
    });
    const [[dueUs]] = await database.rows('SELECT max(due_us) FROM hookonce_inbox_jobs');
    expect(Math.round((Number(dueUs) / 1_000 - Date.now()) / 3_600_000)).toBe(1);
  });
});
