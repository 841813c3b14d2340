import { setTimeout as sleep } from 'node:timers/promises';
import { createReceiver } from '@hookonce/core';
import { memoryInbox } from '@hookonce/core/testing';
import { postgresInbox } from '@hookonce/postgres';
import { bbSign } from '@hookonce/providers';
import { sqliteInbox } from '@hookonce/sqlite';
import pg from 'pg';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { eventJson, SECRET, signed } from '../support/client.ts';
import { anyPostgres } from '../support/servers.ts';
import { describeWith } from '../support/servers-vitest.ts';
import { hasSqlite, movableClock, namespace, newPath, senderTo } from './support.ts';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const STALE = 'a-secret-that-has-been-replaced';

const failWith = (message) => () => Promise.reject(new Error(message));

/** `agePauses` is for a database with a clock of its own. */
function problemsContract(open) {
  function setUp() {
    const { inbox, agePauses } = open();
    const moveClock = movableClock();
    const drain = (on, options) =>
      inbox.drain({ namespace, on, retryDelayMs: () => false, onError() {}, ...options });
    const found = (options) => inbox.problems({ quietAfterMs: Infinity, ...options });

    /** Delivers to an endpoint that has this secret for the tenant, or knows no such tenant. */
    async function deliver(id, tenant, secret = SECRET, options = {}) {
      const lookUp = () => (secret === null ? undefined : { id: tenant, secret });
      const all = { provider: bbSign(), inbox, namespace, storeTimeoutMs: 20_000, onError() {} };
      const receiver = createReceiver({ ...all, tenant: lookUp, ...options });
      await receiver.handle(signed(eventJson({ id })));
      await receiver.close();
      moveClock(2);
    }

    return {
      inbox,
      drain,
      found,
      deliver,
      send: senderTo(inbox, namespace),
      kinds: async (options) =>
        (await found(options)).map(
          ({ kind, isUrgent, count }) => `${count} ${kind}${isUrgent ? '!' : ''}`,
        ),
      ids: async ({ filter }) => (await inbox.list(filter)).items.map(({ id }) => id).sort(),
      async pass(ms) {
        // One more, because a stored time may be up to a millisecond ahead of the clock.
        moveClock(ms + 1);
        await agePauses?.(ms);
      },
    };
  }

  test('failures are one problem for each error, whose filter finds just its events', async () => {
    const { inbox, send, drain, found, kinds, ids } = setUp();
    expect(await inbox.problems()).toEqual([]);
    for (const id of ['a1', 'a2', 'a3', 'b1', 'ok']) await send({ id, type: id[0] }, `of-${id}`);
    const a = ({ id }) => failWith(`No account for ${id}@example.com`)();
    await drain({ a, b: failWith('The CRM is down'), o() {} }, { concurrency: 1 });

    const [first, second] = await found();
    expect((await kinds()).sort()).toEqual(['1 failed!', '3 failed!']);
    const [many, one] = first.count === 3 ? [first, second] : [second, first];
    expect([await ids(many), await ids(one)]).toEqual([['a1', 'a2', 'a3'], ['b1']]);
    expect(many).toMatchObject({ namespace, consumer: 'default', tenant: undefined });
    expect(JSON.stringify([many, one])).not.toMatch(/example|CRM/);
    expect(await found({ tenant: 'of-a2' })).toMatchObject([{ tenant: 'of-a2', count: 1 }]);
    expect([await found({ tenant: 'of-ok' }), await found({ tenant: null })]).toEqual([[], []]);

    expect(await inbox.replay(many.filter, { by: 'ops' })).toBe(3);
    expect((await inbox.actions()).items[0].filter.cause).toBe(many.filter.cause);
    expect(await found()).toMatchObject([one, { key: many.key, kind: 'retrying', count: 3 }]);
    await drain({ a() {} });
    expect(await found()).toEqual([one]);
    await inbox.dismiss(one.filter);
    expect(await found()).toEqual([]);
    expect(await inbox.replay({ cause: one.filter.cause })).toBe(1);
    await inbox.erase({ id: 'b1' });
    expect((await inbox.list()).items.filter(({ cause }) => cause)).toEqual([]);
  });

  test('retries are a problem apart from the other waiting events, and keep their key when they fail', async () => {
    const { inbox, send, drain, found, kinds, ids } = setUp();
    const on = { '*': failWith('The CRM is down') };
    await send({ id: 'retried', type: 'a' });
    await drain(on, { retryDelayMs: () => HOUR_MS });
    await send({ id: 'new', type: 'a' });
    const [retrying] = await found();
    expect([await kinds(), await ids(retrying)]).toEqual([['1 retrying'], ['retried']]);

    await inbox.replay(retrying.filter);
    await drain(on, { retryDelayMs: (attempt) => (attempt < 10 ? 0 : HOUR_MS) });
    expect(await kinds()).toEqual(['2 retrying!']);
    await inbox.replay({ id: 'new' });
    await drain(on);
    expect(await found()).toMatchObject([{ key: retrying.key, kind: 'failed', count: 1 }]);
  });

  test('a replay does not put off the urgency of retries, but a success does', async () => {
    const { inbox, send, drain, found, kinds } = setUp();
    const on = { '*': failWith('The CRM is down') };
    const fail = (times) =>
      drain(on, { retryDelayMs: (attempt) => (attempt < times ? 0 : HOUR_MS) });
    await send({ id: 'one', type: 'a' });
    await fail(9);
    expect(await kinds()).toEqual(['1 retrying']);

    await inbox.replay({ id: 'one' });
    await fail(1);
    const detail = expect.stringContaining('failed 10 times');
    expect(await found()).toMatchObject([{ isUrgent: true, detail }]);

    await inbox.replay({ id: 'one' });
    expect(await kinds()).toEqual(['1 retrying']);
    await drain({ a() {} });
    await inbox.replay({ id: 'one' });
    await fail(1);
    expect(await kinds()).toEqual(['1 retrying']);
  });

  test('past twenty errors, the others are one problem', async () => {
    const { send, drain, found } = setUp();
    await send(Array.from({ length: 25 }, (_, n) => ({ id: `${n}`, type: 'a' })));
    await drain({ a: ({ id }) => failWith(`no ${'x'.repeat(Number(id) + 1)}`)() });
    const counts = (await found()).map(({ count }) => count);
    expect(counts.sort()).toEqual([...Array(20).fill(1), 5]);
  });

  test('a consumer without a worker is urgent, and a full worker is a backlog', async () => {
    const { inbox, send, drain, found } = setUp();
    await drain({ '*'() {} }, { consumer: 'crm', from: 'beginning' });
    await senderTo(inbox, 'other')({ id: 'slow', type: 'a' });
    let release: () => void;
    const slow = () => new Promise((resolve) => (release = resolve));
    const worker = inbox.work({ namespace: [namespace, 'other'], concurrency: 1, on: { a: slow } });
    onTestFinished(() => worker.close({ signal: AbortSignal.abort() }));
    await expect.poll(() => release).toBeDefined();
    await send({ id: 'waits', type: 'a' });
    expect(await found()).toEqual([]);

    await sleep(5);
    expect(await found({ overdueAfterMs: 1 })).toMatchObject([
      { kind: 'no_worker', isUrgent: true, namespace, consumer: 'crm', count: 1 },
      { kind: 'backlog', isUrgent: false, namespace, consumer: 'default', count: 1 },
    ]);
    await inbox.pause({ namespace });
    expect(await found({ overdueAfterMs: 1 })).toEqual([]);
    release();
  });

  test("one tenant's delay is found behind many tenants that are on time", async () => {
    const { send, found } = setUp();
    await send({ id: 'late', type: 'a' }, 'zeta');
    await sleep(300);
    const others = Date.now();
    await Promise.all(Array.from({ length: 60 }, (_, n) => send({ id: 'e', type: 'a' }, `t${n}`)));
    const overdueAfterMs = Date.now() - others + 250;
    expect(await found({ overdueAfterMs })).toMatchObject([{ kind: 'no_worker', count: 61 }]);
  });

  test('a pause without an end becomes a problem, and urgent once it has held events for a day', async () => {
    const { inbox, send, found, kinds, ids, pass } = setUp();
    await inbox.pause({ namespace, tenant: 'acme', type: 'a' }, { reason: 'Ask jane@example.com' });
    await inbox.pause({ namespace, tenant: 'planned' }, { until: Date.now() + 9 * DAY_MS });
    expect(await found()).toEqual([]);
    await pass(HOUR_MS);
    expect(await kinds()).toEqual(['0 forgotten_pause']);
    await pass(DAY_MS);
    expect(await kinds()).toEqual(['0 forgotten_pause']);
    await send({ id: 'held', type: 'a' }, 'acme');
    await send({ id: 'free', type: 'b' }, 'acme');
    const [problem] = await found();
    expect([await kinds(), await ids(problem)]).toEqual([['1 forgotten_pause!'], ['held']]);
    expect(JSON.stringify(problem)).not.toContain('jane');
    expect(await found({ tenant: 'other' })).toEqual([]);
    await inbox.resume({ namespace, tenant: 'acme', type: 'a' });
    expect(await found()).toEqual([]);

    await inbox.dismiss({ namespace });
    await inbox.pause({ namespace: 'private' });
    await pass(HOUR_MS);
    expect([await kinds(), await kinds({ tenant: 'acme' })]).toEqual([['0 forgotten_pause'], []]);
  });

  test('a type that has begun to be ignored is a problem, and one that always was is none', async () => {
    const { inbox, send, drain, found, kinds, ids, pass } = setUp();
    const run = async (on, ...all) => {
      for (const id of all) await send({ id, type: id.split('-')[0] });
      await drain(on);
      await pass(2);
    };
    await run({ signed() {} }, 'signed-1', 'viewed-1');
    await pass(2 * DAY_MS);
    await run({ signed() {} }, 'signed-2', 'viewed-2');
    expect(await found()).toEqual([]);

    await run({ other() {} }, 'signed-3', 'signed-4', 'viewed-3', 'renamed-1');
    const [dropped] = await found();
    expect(await kinds()).toEqual(['2 ignored!', '1 ignored']);
    expect(await ids(dropped)).toEqual(['signed-3', 'signed-4']);
    await pass(DAY_MS);
    expect(await kinds()).toEqual(['2 ignored!']);
    await run({ signed() {} }, 'signed-5');
    expect(await found()).toMatchObject([{ key: dropped.key, isUrgent: true, count: 2 }]);
    await inbox.replay(dropped.filter);
    await drain({ signed() {} });
    expect(await found()).toEqual([]);

    // A handler that takes only some events of its type.
    await run({ other() {} }, 'signed-6');
    await run({ signed() {} }, 'signed-7');
    await inbox.replay({ id: 'signed-6' });
    await drain({ other() {} });
    expect(await found()).toEqual([]);
  });

  test('a type whose events are handled and ignored by turns is no problem', async () => {
    const { send, drain, found, pass } = setUp();
    for (const [id, handler] of ['a', 'b', 'a', 'b'].entries()) {
      await send({ id: `${id}`, type: 'a' });
      await drain({ [handler]() {} }).then(() => pass(2));
    }
    expect(await found()).toEqual([]);
  });

  test('a refusal lasts until its tenant gets in, for however many others that happens', async () => {
    const { deliver, found, pass } = setUp();
    const tenants = Array.from({ length: 23 }, (_, n) => `t${n}`);
    for (const tenant of tenants) await deliver('lost', tenant, STALE, { hold: false });
    const all = await found();
    expect(all.map(({ kind, isUrgent }) => `${kind} ${isUrgent}`)).toEqual(
      Array(21).fill('refused true'),
    );
    expect(all.find(({ tenant }) => !tenant)).toMatchObject({ count: 3, filter: undefined });

    for (const tenant of tenants.slice(0, -2)) await deliver('later', tenant);
    await pass(2 * DAY_MS);
    await deliver('again', 't0', STALE, { hold: false });
    const refused = (await found()).filter(({ kind }) => kind === 'refused');
    expect(refused.map(({ tenant, count }) => [tenant, count])).toEqual([
      ['t21', 1],
      ['t22', 1],
      ['t0', 1],
    ]);
  });

  test('fixing the secret ends the problem, and an added event does not', async () => {
    const { inbox, deliver, drain, found, kinds } = setUp();
    for (const tenant of ['delivers', 'rechecks']) await deliver('held', tenant, STALE);
    const payload = JSON.parse(eventJson({ id: 'added' }));
    await inbox.add({ namespace, tenant: 'delivers', provider: bbSign(), payload });
    expect(await kinds()).toEqual(['1 refused!', '1 refused!']);

    await deliver('later', 'delivers');
    expect(await found()).toMatchObject([{ tenant: 'rechecks' }]);
    await inbox.recheck({ namespace, tenant: 'rechecks', provider: bbSign(), secret: SECRET });
    expect(await found()).toEqual([]);
    await drain({ '*'() {} });
    expect(await found()).toEqual([]);
  });

  test('a count that may include refusals from before the last accepted delivery says so', async () => {
    const { deliver, found, pass } = setUp();
    expect(await found()).toEqual([]);
    await pass(HOUR_MS - (Date.now() % HOUR_MS));
    const refuse = (id) => deliver(id, 'acme', STALE, { hold: false });
    await refuse('e1').then(() => refuse('e2'));
    expect((await found())[0].detail).toMatch(/^2 /);
    await deliver('e3', 'acme').then(() => refuse('e4'));
    expect((await found())[0].detail).toMatch(/^Up to 3 /);
  });

  test('deliveries that stay held beside accepted ones are not urgent', async () => {
    const { deliver, kinds } = setUp();
    await deliver('forged', 'acme', STALE);
    await deliver('real', 'acme', SECRET, { hold: false });
    expect(await kinds()).toEqual(['1 held']);
  });

  test('an unknown tenant is told from a wrong secret, and is urgent only if it goes on', async () => {
    const { inbox, deliver, found, kinds, pass } = setUp();
    await deliver('e1', 'gone', null);
    const [{ title, advice }] = await found();
    expect([title, advice]).toEqual([
      expect.stringMatching(/unknown tenant/),
      expect.not.stringMatching(/secret/),
    ]);
    expect((await inbox.stats())[namespace].refusals).toMatchObject([
      { code: 'signature_mismatch' },
    ]);
    expect(await kinds()).toEqual(['1 refused']);
    for (const id of ['e2', 'e3']) await pass(HOUR_MS).then(() => deliver(id, 'gone', null));
    expect(await kinds()).toEqual(['3 refused!']);
    await deliver('e4', 'acme');
    expect(await kinds()).toEqual(['3 refused']);
  });

  test('silence is a problem after a day, or sooner if the same hours were busy a week ago', async () => {
    const { send, drain, kinds, pass } = setUp();
    const quiet = () => kinds({ quietAfterMs: undefined });
    const arrive = (count, name) =>
      send(Array.from({ length: count }, (_, n) => ({ id: `${name}${n}`, type: 'a' }))).then(() =>
        drain({ a() {} }),
      );
    await arrive(20, 'busy');
    await pass(2 * HOUR_MS);
    expect(await quiet()).toEqual([]);
    await pass(7 * DAY_MS - 3 * HOUR_MS);
    expect(await quiet()).toEqual(['0 quiet']);
    await arrive(1, 'last');
    expect(await quiet()).toEqual([]);
    await pass(2 * HOUR_MS);
    expect(await quiet()).toEqual(['0 quiet']);
  });

  test('a tenant whose events are all done is told of its own silence, and of a pause at its endpoint', async () => {
    const { inbox, send, drain, kinds, pass } = setUp();
    const of = async (tenant) => (await kinds({ tenant, quietAfterMs: undefined })).sort();
    await send({ id: 'early', type: 'a' }, 'silent');
    await pass(2 * DAY_MS);
    await send({ id: 'late', type: 'a' }, 'active');
    await drain({ a() {} });
    await inbox.pause({ namespace });
    await pass(HOUR_MS);
    expect(await of('silent')).toEqual(['0 forgotten_pause', '0 quiet']);
    expect(await of('active')).toEqual(['0 forgotten_pause']);
    expect([await of('absent'), await of(null)]).toEqual([[], []]);
  });
}

describe('in memory', () => problemsContract(() => ({ inbox: memoryInbox() })));

describe.skipIf(!hasSqlite)('on SQLite', () =>
  problemsContract(() => ({ inbox: sqliteInbox({ path: newPath() }) })),
);

describeWith(['postgres'], 'on PostgreSQL', () => {
  let pool: pg.Pool;
  let tests = 0;
  beforeAll(async () => {
    const server = await anyPostgres();
    pool = new pg.Pool({ connectionString: server.url }).on('error', () => {});
    return () => pool.end().then(server.stop);
  });
  problemsContract(() => {
    const tablePrefix = `t${++tests}`;
    return {
      inbox: postgresInbox({ pool, tablePrefix }),
      agePauses: (ms) =>
        pool.query(`UPDATE ${tablePrefix}_inbox_pauses SET since_us = since_us - $1`, [ms * 1000]),
    };
  });
});
