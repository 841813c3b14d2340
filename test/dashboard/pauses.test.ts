import { retryLater } from '@hookonce/core';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { fixture, namespace, visitor } from './support.ts';

let app: ReturnType<typeof fixture>;
let operator: ReturnType<typeof visitor>;
let ref: string;
const wait = (ms) => vi.setSystemTime(Date.now() + ms);
const ofAcme = () => visitor(app.inbox, { role: 'operator', tenant: 'acme', name: 'ann' });

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2026, 2, 10, 12) });
  app = fixture();
  operator = visitor(app.inbox, undefined, { timeZone: 'Europe/Paris' });
  await app.send('other', {}, { tenant: 'globex' });
  wait(1);
  ref = await app.send('own', { subject: 'doc' });
  wait(1);
});
afterEach(() => void vi.useRealTimers());

test('a pause holds its events, shows who, why and until when, and is resumed', async () => {
  const filled = 'namespace=contracts&tenant=acme&type=&reason=Bad+import&until=2026-03-10T15:00';
  const asked = await operator.get(`/pause?${filled}`);
  expect(asked.text).toMatch(/Tenant acme Type All types .*Waiting now 1/);
  expect(await app.inbox.pauses()).toEqual([]);
  await operator.post(asked.forms[0]);
  await app.drain();
  expect(await app.inbox.count()).toMatchObject({ waiting: 1, done: 1 });

  wait(600_000);
  const shown = /Tenant acme support 10 minutes ago Bad import 2026-03-10 15:00:00 UTC\+01:00/;
  const overview = await operator.get('');
  expect(overview.text).toContain('Nothing needs attention');
  expect(overview.text).toMatch(shown);
  expect((await operator.get(`/events/${ref}`)).text).toMatch(shown);
  expect((await operator.get('/events')).text).toMatch(/Waiting paused changed own/);

  const resume = overview.links.find((link) => link.includes('page=resume'));
  const [form] = (await operator.get(resume)).forms;
  expect((await operator.post(form)).text).toMatch(/Resumed support.*Paused support.*Bad import/);
  expect((await operator.get('')).text).toContain('Nothing needs attention');
  wait(60_000);
  expect((await operator.get('')).text).toContain('No worker');
  expect([(await operator.get(resume)).status, (await operator.post(form)).status]).toEqual([
    404, 404,
  ]);
  expect(operator.errors).toEqual([]);
});

test.each([
  'reason=Bug',
  'namespace=contracts',
  'namespace=contracts&reason=+',
  `namespace=contracts&reason=${'x'.repeat(501)}`,
  'namespace=constructor&reason=Bug',
  'namespace=contracts&consumer=nobody&reason=Bug',
  'namespace=contracts&tenant=&reason=Bug',
  'namespace=contracts&tennant=acme&reason=Bug',
  'namespace=contracts&tenant=a&tenant=b&reason=Bug',
  'namespace=contracts&subject=doc&reason=Bug',
  'namespace=contracts&reason=Bug&until=2026-01-01',
  'namespace=contracts&reason=Bug&until=2027-02-30',
  'namespace=contracts&reason=Bug&until=9999-01-01',
])('bad input %# pauses nothing', async (query) => {
  expect((await operator.post(`/pause?${query}`)).status).toBe(400);
  expect([await app.inbox.pauses(), (await app.inbox.actions()).items]).toEqual([[], []]);
});

test('it warns of a pause that matches nothing, replaces another, or leaves a wider one', async () => {
  const ask = async (tenant) =>
    (await operator.get(`/pause?namespace=contracts&tenant=${tenant}&reason=New`)).text;
  await app.inbox.pause({ namespace, tenant: 'acme' }, { reason: 'Old' });
  await app.inbox.pause({ namespace }, { reason: 'Wide' });
  expect(await ask('acmee')).toMatch(/^(?!.*replaces).*Check the spelling/);
  expect(await ask('acme')).toMatch(/^(?!.*spelling|.*Wide).*replaces.*Old/);
  expect((await operator.get('/resume?namespace=contracts&tenant=acme')).text).toMatch(
    /Old.*still holds.*Wide/,
  );
});

test("a tenant's operator pauses and resumes only their own tenant", async () => {
  const { get, post } = ofAcme();
  await app.inbox.pause({ namespace }, { by: 'ops', reason: 'globex floods us' });
  await app.inbox.pause({ namespace, tenant: 'globex' });
  await post('/pause?namespace=contracts&reason=Mine');
  const held = async () => (await app.inbox.pauses()).map(({ tenant }) => tenant).sort();
  expect(await held()).toEqual(['acme', 'globex', undefined]);

  for (const path of ['', `/events/${ref}`]) {
    const { html, text, links } = await get(path);
    expect(html).not.toContain('globex');
    expect(text).toMatch(/for all tenants ops/);
    expect(links.filter((link) => link.includes('resume'))).toEqual([
      expect.stringMatching(/resume.namespace=contracts&tenant=acme$/),
    ]);
  }
  for (const path of [
    '/resume?namespace=contracts',
    '/resume?namespace=contracts&tenant=globex',
    '/pause?namespace=contracts&tenant=globex&reason=Mine',
  ]) {
    expect([(await get(path)).status, (await post(path)).status]).toEqual([403, 403]);
  }
  await post('/resume?namespace=contracts&tenant=acme');
  expect(await held()).toEqual(['globex', undefined]);
});

test("a type's pause is shown on the later events of its document, and on no others", async () => {
  const later = await app.send('later', { subject: 'doc', type: 'signed' });
  wait(1);
  const apart = await app.send('apart', { subject: 'another', type: 'signed' });
  await app.inbox.pause({ namespace, type: 'changed' });
  const isHeld = async (each) => (await operator.get(`/events/${each}`)).text.includes('Held by');
  expect(await Promise.all([ref, later, apart].map(isHeld))).toEqual([true, true, false]);
});

test("a handler's retryLater is shown as a pause or a delay, and as no problem", async () => {
  await app.drain(({ tenant }) => {
    throw retryLater(3_600_000, { scope: tenant === 'globex' ? 'tenant' : 'event' });
  });
  wait(600_000);
  expect((await operator.get('')).text).toMatch(
    /Nothing needs attention.*Tenant globex A handler.*retryLater.*14:00:00/,
  );
  expect((await operator.get(`/events/${ref}`)).text).toMatch(/put it off until 2026-03-10 14:00/);
  const { text, links } = await operator.get('');
  expect(text).not.toContain('Consumer');
  await operator.post(links.find((link) => link.includes('page=resume')));
  expect(await app.inbox.pauses()).toEqual([]);
});

test('a queue is not behind while it is paused', async () => {
  await app.send('1');
  await app.inbox.pause({ namespace }, { by: 'ops' });
  vi.setSystemTime(Date.now() + 600_000);
  expect((await operator.get('')).text).toContain('Nothing needs attention');
});

test('a pause is refused if it has a wildcard, or would shorten another', async () => {
  const address = '/pause?namespace=contracts&reason=Why&until=2026-03-10T15:00';
  expect((await operator.get(`${address}&type=*`)).text).toContain('no wildcard');
  expect((await operator.get('/replay?type=*')).status).toBe(400);
  const [form] = (await operator.get(address)).forms;
  await app.inbox.pause({ namespace });
  expect((await operator.get(address)).text).toContain('already paused for longer');
  expect((await operator.post(form)).status).toBe(409);
  expect(await app.inbox.pauses()).toMatchObject([{ until: undefined }]);
});
