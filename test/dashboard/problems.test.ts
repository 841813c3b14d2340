import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { gate } from '../support/gate.ts';
import { fixture, MARKUP, namespace, visitor } from './support.ts';

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const NOT_HELD = { hold: false };

let app: ReturnType<typeof fixture>;
let operator: ReturnType<typeof visitor>;
const wait = (ms) => vi.setSystemTime(Date.now() + ms);
const refuse = (tenant) => app.send('1', {}, { tenant, secret: 'old', receiver: NOT_HELD });
const idsIn = ({ text }) => text.match(/evt-\w+(?= contracts)/g) ?? [];

/** Each with its `text`, and the address of each button by its label. */
async function cards(path = '', client = operator) {
  const { html, url } = await client.get(path);
  const section = /aria-label="Problems">(.*?)<\/section>/s.exec(html)[1];
  return section
    .split('class="notice ')
    .slice(1)
    .filter((card) => !card.startsWith('good'))
    .map((card) => ({
      isUrgent: card.startsWith('bad'),
      text: card.replace(/<[^>]*>/g, ''),
      ...Object.fromEntries(
        [...card.matchAll(/href="([^"]*)">([\w ]+)/g)].map(([, href, label]) => [
          label,
          new URL(href.replaceAll('&amp;', '&'), url).href,
        ]),
      ),
    }));
}

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2026, 2, 10, 12, 30) });
  app = fixture();
  operator = visitor(app.inbox, undefined, { quietAfterMs: Infinity });
});
afterEach(() => void vi.useRealTimers());

test("each error has a card, whose buttons reach that error's events and no others", async () => {
  for (const id of ['evt-a', 'evt-b']) await app.send(id);
  await app.drain(({ id }) => Promise.reject(new Error(`No archive for ${id}.\nMore.`)));
  wait(MINUTE);
  await app.send('evt-c');
  await app.fail('The mailer is busy.');

  const [archive, mailer] = await cards();
  expect(archive.text).toMatch(/2 events have failed.*Error: No archive for evt-b\.What to do/);
  expect(mailer.text).toContain('The mailer is busy.');
  const list = await operator.get(archive['See events']);
  expect(list.text).toMatch(/No archive for evt-b/);
  expect(idsIn(list)).toEqual(['evt-b', 'evt-a']);
  expect(list.html).toMatch(/<details open.*<label>Cause<input name="cause" value="\w{8}"/);
  const event = await operator.get(list.links.find((link) => /events\/\w/.test(link)));
  const alike = await operator.get(event.links.find((link) => link.includes('cause=')));
  expect(idsIn(alike)).toEqual(idsIn(list));

  await operator.post((await operator.get(`${mailer.Dismiss}&reason=Gone`)).forms[0]);
  await operator.post((await operator.get(archive.Replay)).forms[0]);
  expect([await app.inbox.count(), await cards()]).toMatchObject([
    { waiting: 2, dismissed: 1 },
    [{ isUrgent: false }],
  ]);
  expect((await operator.get('/activity')).text).toMatch(/Replayed 2 events.*?Cause \w{8}/);
});

test('a replay warns if it reaches events that are done', async () => {
  await app.send('evt-done');
  await app.drain();
  const ref = await app.send('evt-failed');
  await app.fail();
  const warns = async (query) => /already done/.test((await operator.get(`/replay?${query}`)).text);
  expect([await warns('tenant=acme'), await warns(`ref=${ref}`)]).toEqual([true, false]);
});

test('the card about retries leads to those events, and has their error while one runs', async () => {
  await app.send('evt-tried');
  await app.fail('The mailer is busy.', { retryDelayMs: () => MINUTE });
  wait(MINUTE);
  const slow = gate();
  const draining = app.drain(() => slow.opened, { concurrency: 1 });
  await vi.waitUntil(async () => (await app.inbox.count()).running === 1);
  await app.send('evt-new');

  const [card] = await cards();
  expect(card.text).toMatch(/1 event is being retried.*mailer is busy/);
  expect(idsIn(await operator.get(card['See events']))).toEqual(['evt-tried']);
  slow.open();
  await draining;
});

test('a stale secret is a problem for days, and ends as soon as a delivery is accepted', async () => {
  const tenants = [...'abcdefg'];
  for (const tenant of tenants) await refuse(tenant);
  wait(2 * DAY);
  expect(await cards('/problems')).toHaveLength(7);

  for (const tenant of tenants.slice(0, 5)) await refuse(tenant);
  wait(1_000);
  for (const tenant of tenants.slice(0, 5)) await app.send('1', {}, { tenant });
  const named = (await cards()).map(({ text }) => /tenant (\w)/.exec(text)[1]);
  expect(named.sort()).toEqual(['f', 'g']);
});

test('a delivery for an unknown tenant is not blamed on the secret', async () => {
  await app.send('1', {}, { receiver: { tenant: () => undefined } });
  expect(await cards()).toMatchObject([
    { text: expect.stringMatching(/^(?!.*secret).*unknown tenant/) },
  ]);
});

test('a worker that is full with another endpoint has a backlog', async () => {
  await app.send('1', {}, { receiver: { namespace: 'billing' } });
  const slow = gate();
  const on = { '*': () => slow.opened };
  const options = { on, concurrency: 1, leaseMs: HOUR };
  const worker = app.inbox.work({ namespace: ['billing', namespace], ...options });
  await vi.waitUntil(async () => (await app.inbox.count()).running === 1);
  await app.send('2');
  wait(40_000);
  const texts = (await cards()).map(({ text }) => text);
  const patient = await cards('', visitor(app.inbox, undefined, { overdueAfterMs: HOUR }));
  slow.open();
  await worker.close();
  expect([texts, patient]).toEqual([[expect.stringMatching(/backlog.*contracts/)], []]);
});

test('the overview has the urgent first and counts the rest, which other pages have', async () => {
  await app.send('1');
  await app.fail('The mailer is busy.', { retryDelayMs: () => DAY });
  wait(MINUTE);
  for (let n = 0; n < 54; n++) {
    const receiver = { ...NOT_HELD, namespace: `endpoint-${n % 3}` };
    await app.send('1', {}, { tenant: `t${n}`, secret: 'old', receiver });
  }
  expect(await cards()).toMatchObject(Array(6).fill({ isUrgent: true }));
  const { text, links } = await operator.get('');
  expect(text).toContain('49 more problems, 48 urgent');

  const first = await operator.get(links.find((link) => link.includes('problems')));
  const all = [...(await cards(first.url)), ...(await cards(first.next))];
  expect([new Set(all.map(({ text }) => text)).size, all.at(-1).isUrgent]).toEqual([55, false]);
});

test("a tenant sees only their own problems and errors, and cannot end another's pause", async () => {
  await app.send('evt-own');
  await app.send('evt-other', {}, { tenant: 'globex' });
  await app.drain(({ tenant }) => Promise.reject(new Error(`No archive for ${tenant}/1.`)));
  await refuse('globex');
  for (const each of [namespace, 'theirs'])
    await app.inbox.pause({ namespace: each }, { by: 'ops' });
  wait(2 * HOUR);

  for (const role of ['viewer', 'operator']) {
    const client = visitor(app.inbox, { role, tenant: 'acme' });
    const [failed, pause, ...rest] = await cards('', client);
    expect(failed.text).toMatch(/1 event has failed.*acme\/1/);
    expect(idsIn(await client.get(failed['See events']))).toEqual(['evt-own']);
    expect(['Replay' in failed, pause.Resume, rest]).toEqual([role === 'operator', undefined, []]);
    for (const path of ['', '/problems'])
      expect((await client.get(path)).html).not.toMatch(/globex|theirs/);
  }
});

test('a forgotten pause is resumed from its card', async () => {
  await app.send('1');
  await app.inbox.pause({ namespace, tenant: 'acme' }, { by: 'ops' });
  wait(2 * HOUR);
  await operator.post((await operator.get((await cards())[0].Resume)).forms[0]);
  expect(await app.inbox.pauses()).toEqual([]);
});

test('a type that has lost its handler is replayed from its card, and its name stays text', async () => {
  const type = `a\`b\` ${MARKUP}`;
  await app.send('evt-handled', { type });
  await app.drain();
  wait(MINUTE);
  await app.send('evt-dropped', { type });
  await app.drain(undefined, { on: { other() {} } });

  const [card] = await cards();
  expect(card.text).toContain('a`b`');
  expect((await operator.get('')).html).not.toContain('<img');
  expect(idsIn(await operator.get(card.Replay))).toEqual(['evt-dropped']);
});
