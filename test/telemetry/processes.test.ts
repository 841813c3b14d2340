import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { postgresInbox } from '@hookonce/postgres';
import { sqliteInbox } from '@hookonce/sqlite';
import { SpanKind, SpanStatusCode } from '@opentelemetry/api';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { hasSqlite, newPath } from '../inbox/support.ts';
import { anyPostgres } from '../support/servers.ts';
import { describeWith } from '../support/servers-vitest.ts';
import { linkTo } from './sdk.ts';
import { instrumented, namespace, OUTCOME, sdk, senderTo } from './support.ts';

const DAYS_AGO = 3 * 86_400_000;

async function expectLinks(inbox, place) {
  const { spans } = sdk();
  const send = senderTo({
    inbox,
    storeTimeoutMs: 20_000,
    toleranceSeconds: 1e6,
    now: () => Date.now() - DAYS_AGO,
  });
  await send('untraced');
  instrumented();
  // These two share a commit. The large one is loaded apart from its claim.
  await Promise.all([send('small'), send('large', { pad: 'x'.repeat(100_000) })]);
  expect(await send('small')).toBe('duplicate');

  // The worker also encrypts the rows, which rewrites them.
  const script = [
    join(import.meta.dirname, 'worker.ts'),
    place,
    randomBytes(32).toString('base64'),
  ];
  const { stdout } = await promisify(execFile)(process.execPath, ['--import', 'tsx', ...script]);
  const theirs = JSON.parse(stdout);
  const attempts = theirs.filter(({ name }) => name === `process ${namespace}`);
  const accepted = spans().filter(({ attributes }) => attributes[OUTCOME] === 'accepted');
  expect(accepted).toMatchObject(
    Array(2).fill({ name: `deliver ${namespace}`, kind: SpanKind.PRODUCER }),
  );

  const links = {};
  for (const { id, ref } of (await inbox.list()).items) {
    const its = attempts.filter(({ attributes }) => attributes['messaging.message.id'] === ref);
    expect(
      its.map(({ status, attributes }) => [
        attributes['messaging.hookonce.attempt'],
        attributes[OUTCOME],
        status.code,
      ]),
    ).toEqual([
      [1, 'handler_failed', SpanStatusCode.ERROR],
      [2, 'processed', SpanStatusCode.UNSET],
      [1, 'processed', SpanStatusCode.UNSET],
    ]);
    links[id] = its[0].links;
    expect(its.map((span) => span.links)).toEqual(Array(3).fill(links[id]));
  }
  expect(links.untraced).toEqual([]);
  expect([...links.small, ...links.large].sort()).toEqual(accepted.map(linkTo).sort());
  expect(attempts.map(({ kind, parent }) => [kind, parent])).toEqual(
    Array(9).fill([SpanKind.CONSUMER, undefined]),
  );
  const parents = theirs.filter(({ name }) => name === 'own').map(({ parent }) => parent);
  expect(parents.sort()).toEqual(attempts.map(({ id }) => id).sort());
}

const TITLE = "another process links each attempt, retry and replay to the event's first delivery";

describeWith(['postgres'], 'on PostgreSQL', () => {
  test(TITLE, async () => {
    const server = await anyPostgres();
    const pool = new pg.Pool({ connectionString: server.url });
    onTestFinished(() => pool.end().then(server.stop));
    await expectLinks(postgresInbox({ pool }), server.url);
  });
});

test.runIf(hasSqlite)(`on SQLite, ${TITLE}`, async () => {
  const path = newPath();
  await expectLinks(sqliteInbox({ path }), path);
});

test.runIf(hasSqlite).each(['garbage', `00-${'0'.repeat(32)}-${'0'.repeat(16)}-01`])(
  'an event whose stored trace is %s runs without a link',
  async (damaged) => {
    const [{ spans }, inbox] = [sdk(), sqliteInbox({ path: newPath() })];
    instrumented();
    await senderTo({ inbox })('1');
    inbox.database.prepare('UPDATE hookonce_inbox_log SET trace = ?').run(damaged);
    expect(await inbox.drain({ namespace, on: { paid() {} } })).toEqual({ processed: 1 });
    expect(spans('process')).toMatchObject([{ links: [] }]);
  },
);

test.runIf(hasSqlite)("stored format: `trace` is the delivery span's W3C traceparent", async () => {
  const [{ spans }, inbox] = [sdk(), sqliteInbox({ path: newPath() })];
  instrumented();
  await senderTo({ inbox })('1');
  const [{ traceId, id }] = spans();
  const { trace } = inbox.database.prepare('SELECT trace FROM hookonce_inbox_log').get();
  expect(trace).toBe(`00-${traceId}-${id}-01`);
});
