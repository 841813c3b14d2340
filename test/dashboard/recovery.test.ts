import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { listen } from '../support/listen.ts';
import { fixture, httpVisitor, namespace, pagesAbout, plain } from './support.ts';

const [HOUR, DAY] = [3_600_000, 86_400_000];
const NOW = Date.UTC(2026, 2, 10, 12, 30);
const owner = { namespace, tenant: 'acme' };

let app: ReturnType<typeof fixture>;
let operator: Awaited<ReturnType<typeof httpVisitor>>;
const textOf = async (path) => (await operator.get(path)).text;
const refOf = async (id) => (await app.inbox.list({ id })).items[0].ref;
const wait = (ms) => vi.setSystemTime(Date.now() + ms);
const payloadOf = (id) => ({ id, type: 'changed', subject: 'doc' });

async function refuse(id, tenant = 'acme') {
  await app.send(id, { subject: 'doc', note: 'unverified-words' }, { tenant, secret: 'changed' });
  // This writes what is waiting to be held.
  await app.inbox.stats();
}
const recheck = () => app.inbox.recheck({ ...owner, provider: plain, secret: 'changed' });
const add = (id, by) =>
  app.inbox.add({ ...owner, provider: plain, payload: payloadOf(id) }, { by });
function recover(id, by) {
  async function* sent() {
    yield { payload: payloadOf(id) };
  }
  return app.inbox.recover({ ...owner, api: { provider: plain, sent }, since: NOW - HOUR, by });
}

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: NOW });
  app = fixture();
  operator = await httpVisitor(listen, app.inbox);
});
afterEach(() => void vi.useRealTimers());

describe('origins', () => {
  test("an event's page always has its origin, and lists only an unusual one", async () => {
    const ref = await app.send('1', { subject: 'doc' });
    expect(await textOf(`/events/${ref}`)).toMatch(/Origin Delivered.*passed verification/);
    await refuse('2');
    await recheck();
    await recover('3');
    await add('4');

    for (const path of ['/events', `/documents/${ref}`]) {
      const origins = (await textOf(path)).match(/\b(delivered|rechecked|recovered|added)\b/gi);
      expect(origins.sort()).toEqual(['added', 'rechecked', 'recovered']);
    }
    expect(await textOf(`/events/${await refOf('2')}`)).toMatch(
      /Download evidence.*Origin Rechecked.*was held/,
    );
  });

  test.each([
    ['recovered', recover],
    ['added', add],
  ])('an event that was %s says by whom, and never passes as signed', async (origin, put) => {
    await put('1', '<b>night-shift');
    await put('2');
    await app.send('2', { subject: 'doc' });

    for (const id of ['1', '2']) {
      const [page, body, file, document] = await Promise.all(
        pagesAbout(await refOf(id)).map(operator.get),
      );
      expect(page.text).toMatch(new RegExp(`Unsigned.*Origin ${origin}.*History ${origin}`, 'i'));
      expect(page.text + document.text).not.toMatch(/verif|evidence|batch/i);
      expect(page.text.split('by <b>night-shift')).toHaveLength(id === '1' ? 2 : 1);
      expect(body.headers.get('content-disposition')).toContain('unsigned');
      expect(JSON.parse(file.html)).toMatchObject({ origin, isSigned: false, headers: {} });
    }
    expect(await textOf('/activity')).toMatch(new RegExp(`${origin} 1 event <b>night-shift`, 'i'));
  });
});

describe('held deliveries', () => {
  const isUrgent = async () => (await operator.get('')).html.includes('class="notice bad"');

  test("are on their tenant's card, also after the day's refusals, until they are back", async () => {
    await refuse('1');
    wait(2 * HOUR);
    await refuse('2');
    const held = '2 deliveries are held';
    const fresh = await textOf('');
    expect(fresh).toMatch(new RegExp(`being refused contracts, tenant acme.*${held}.*back`));
    expect(fresh.match(/What to do/g)).toHaveLength(1);

    wait(3 * DAY);
    const later = await textOf('');
    expect(later).toMatch(new RegExp(`tenant acme.*${held}.*back`));
    expect(later).not.toContain('Refused in the last day');
    expect(await isUrgent()).toBe(true);

    await recheck();
    expect(await textOf('')).not.toContain('held');
  });

  test('stay urgent after a recovery, but not once a delivery gets in, and end when they expire', async () => {
    await refuse('1');
    wait(2 * HOUR);
    await recover('2');
    await app.drain();
    expect(await isUrgent()).toBe(true);

    await app.send('3');
    await app.drain();
    expect(await isUrgent()).toBe(false);
    expect(await textOf('')).toContain('1 delivery is held');
    wait(14 * DAY);
    expect(await textOf('')).not.toContain('held');
  });

  test('are counted for a tenant only if they are its own, and shown to nobody', async () => {
    await refuse('1');
    for (const id of ['2', '3']) await refuse(id, 'globex');
    const viewer = await httpVisitor(listen, app.inbox, { role: 'viewer', tenant: 'acme' });
    const { text, html } = await viewer.get('');
    expect(text.match(/\d+ deliver\w+ \w+ held/g)).toEqual(['1 delivery is held']);
    expect(html).not.toContain('globex');

    const paths = ['', '/events', '/events?id=1', '/activity', '/erase?tenant=acme'];
    for (const { status, html } of await Promise.all(paths.map(operator.get))) {
      expect(status).toBe(200);
      expect(html).not.toContain('unverified-words');
    }
  });

  test('are named by an erasure that takes them, and so are those that came after its count', async () => {
    await app.send('1');
    await refuse('2');
    await refuse('3', 'globex');
    const question = await operator.get('/erase?tenant=acme');
    expect(question.text).toMatch(/Erase 1 event\?.*1 held delivery/);
    await refuse('4');

    const result = await operator.post(question.forms[0]);
    expect(result.text).toMatch(/1 more held delivery.*Review.*1 held delivery/);
    const rest = await operator.get(result.links.find((link) => link.includes('except=')));
    expect(rest.text).toContain('Erase 1 held delivery?');
    await operator.post(rest.forms[0]);
    expect((await app.inbox.stats())[namespace].held).toMatchObject([{ tenant: 'globex' }]);
  });
});
