import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { gate } from '../support/gate.ts';
import { fixture, visitor } from './support.ts';

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const NOW = Date.UTC(2026, 2, 10, 12, 30);

let app: ReturnType<typeof fixture>;
const overview = async (options, path = '') =>
  (await visitor(app.inbox, undefined, options).get(path)).text;
const wait = (ms) => vi.setSystemTime(Date.now() + ms);

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'], now: NOW });
  app = fixture();
});
afterEach(() => void vi.useRealTimers());

test('an empty inbox says what to do, and a healthy one says that it is', async () => {
  expect(await overview()).toContain('No delivery has arrived yet');
  expect(await overview({}, '/documents')).toContain('No documents yet');
  expect(await overview({}, '/pause')).toContain('Nothing to pause');
  await app.send('1');
  expect(await overview()).toMatch(/Nothing needs attention Waiting 1 Running 0 Done 0/);
});

test('failed events come first, with their error and a way to replay them', async () => {
  await app.send('1');
  await app.send('2');
  await app.fail('The archive is down.');
  await app.send('3');
  await app.fail('The mailer is busy.', { retryDelayMs: () => HOUR });
  wait(10 * MINUTE);

  const { text, links } = await visitor(app.inbox).get('');
  expect(text).toMatch(
    /2 events have failed.*archive is down.*What to do.*1 event is being retried.*mailer is busy/,
  );
  expect(text).not.toContain('No worker');
  expect(links).toContainEqual(expect.stringMatching(/replay.*state=failed/));
});

test('a queue that nobody takes is told from one whose worker is behind or dead', async () => {
  await app.send('1');
  await app.send('2');
  wait(5.5 * MINUTE);
  expect(await overview()).toMatch(
    /No worker is taking events.*2 events are not finished.*5 minutes behind/,
  );

  const slow = gate();
  const draining = app.drain(() => slow.opened, { concurrency: 1, leaseMs: MINUTE });
  await vi.waitUntil(async () => (await app.inbox.count()).running === 1);
  expect(await overview()).toMatch(/^(?!.*No worker).*A backlog has built up/);
  wait(2 * MINUTE);
  expect(await overview()).toContain('No worker is taking events');
  slow.open();
  await draining;
  expect(await overview()).toContain('Nothing needs attention');
});

test('an endpoint is quiet after a day, or sooner if those hours were busy a week ago', async () => {
  await app.send('last');
  await app.drain();
  wait(3 * HOUR);
  expect(await overview()).toContain('Nothing needs attention');
  expect(await overview({ quietAfterMs: 2 * HOUR })).toContain('Nothing has arrived for 3 hours');

  for (let n = 0; n < 20; n++) await app.send(`${n}`, {}, { at: NOW - 7 * DAY + HOUR });
  await app.drain();
  expect(await overview()).toMatch(/gone quiet.*a week ago, 20 /);
  wait(DAY);
  expect(await overview()).toMatch(/gone quiet contracts.*Nothing has arrived for 27 hours\. What/);
  expect(await overview({ quietAfterMs: Infinity })).toContain('Nothing needs attention');
});

test("a tenant's refused signatures are a problem until its deliveries get in again", async () => {
  for (const id of ['1', '2'])
    await app.send(id, {}, { tenant: 'globex', secret: 'old', receiver: { hold: false } });
  wait(2 * HOUR);
  await app.send('3');
  await app.drain();
  expect(await overview()).toMatch(
    /Signatures are being refused contracts, tenant globex.* 2 were refused.*Nothing has been accepted since.*Copy the secret/,
  );
  await app.send('1', {}, { tenant: 'globex' });
  expect(await overview()).toMatch(
    /Nothing needs attention.*signature_mismatch contracts globex 2/,
  );
});

test("the chart's periods follow the zone, and lead to their events", async () => {
  await app.send('failed', {}, { at: NOW - HOUR });
  await app.fail();
  await app.send('done', {}, { at: NOW - 1 });
  await app.drain();
  await app.send('waiting');
  await app.send('old', {}, { at: NOW - 2 * DAY });

  const { get } = visitor(app.inbox, undefined, { timeZone: 'Asia/Kolkata' });
  const { text, links } = await get('');
  expect(text).toContain('3 arrived 1 not finished 1 failed');
  expect(text).toContain('18:00:00 UTC+05:30 1 1 0 2026-03-10 17:00:00 UTC+05:30 2 0 1');
  const hour = links.find((link) => link.includes('since=2026-03-10T11%3A30'));
  expect((await get(hour)).text).toContain('All 2 Waiting 0 Running 0 Done 1 Ignored 0 Failed 1');
  expect((await get('?range=week')).text).toContain('4 arrived');
  expect((await get('?range=constructor')).status).toBe(400);
});
