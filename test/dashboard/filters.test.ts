import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { fixture, ROOT, visitor } from './support.ts';

let app: ReturnType<typeof fixture>;
let get: ReturnType<typeof visitor>['get'];

beforeEach(() => {
  app = fixture();
  ({ get } = visitor(app.inbox));
});
afterEach(() => void vi.useRealTimers());

/** What a browser sends when the page's form is sent as it stands, but for `changes`. */
function resent({ html }, changes = {}) {
  const inputs = [...html.matchAll(/<input[^>]* name="(\w+)"(?:[^>]*? value="([^"]*)")?/g)];
  const fields = Object.fromEntries(inputs.map(([, name, value = '']) => [name, value]));
  return new URLSearchParams({ ...fields, ...changes });
}

describe('spaces around a value', () => {
  test('are dropped, on each page that has a form', async () => {
    await app.story('completed', 'doc-1');
    for (const query of ['q=&tenant=acme+', 'tenant=%C2%A0acme', 'tenant=acme&type=+'])
      expect((await get(`/events?${query}`)).url).toBe(`${ROOT}/events?tenant=acme`);
    expect((await get('/events?type=document_completed%09&subject=doc-1+')).text).toContain(
      'All 1',
    );
    expect((await get('/events?consumer=default+&state=waiting+')).text).toContain('All 5');
    expect((await get('/documents?tenant=acme+')).text).toContain('doc-1');
    const { forms } = await get('/pause?namespace=contracts&tenant=acme+&reason=Bug');
    expect(new URL(forms[0]).searchParams.get('tenant')).toBe('acme');
  });

  test('stay, and can be seen, if events have that very value', async () => {
    await app.send('evt-plain');
    await app.send('evt-spaced', {}, { tenant: 'acme ' });
    expect((await get('/events?q=&tenant=acme+')).text).toMatch(
      /^(?!.*evt-plain).*Tenant "acme ".*evt-spaced/,
    );
  });

  test('never widen a change', async () => {
    await app.send('1');
    expect((await get('/erase?namespace=contracts&tenant=+')).forms).toEqual([]);
    expect((await get('/erase?namespace=contracts&consumer=+')).status).toBe(400);
  });
});

test('a range that ends before it starts is named, and can be turned round', async () => {
  await app.send('evt-1', {}, { at: Date.UTC(2026, 6, 2) });
  const range = 'since=2026-07-03&until=2026-07-01';
  const page = await get(`/events?${range}`);
  expect(page.text).toContain('ends before it starts');
  const swapped = page.links.find((link) => /since=2026-07-01.*until=2026-07-03/.test(link));
  expect((await get(swapped)).text).toContain('evt-1');
  expect(await get(`/erase?${range}`)).toMatchObject({
    status: 400,
    text: expect.stringContaining('ends before it starts'),
  });
});

test.each(['events?tenant=acme&', 'documents?tenant=acme&', 'activity?'])(
  'a damaged cursor in /%s leads back to the first page',
  async (page) => {
    for (const cursor of ['1767225600000000.abc', '%00', '-1']) {
      const { status, text, links } = await get(`/${page}cursor=${cursor}`);
      expect([status, links[0]]).toEqual([400, `${ROOT}/${page.slice(0, -1)}`]);
      expect(text).not.toMatch(/Hookonce|\(\)/);
    }
  },
);

test("what the inbox refuses in an address is told without a function's name", async () => {
  const { status, text } = await get('/events?consumer=a/b');
  expect([status, text]).toEqual([400, expect.stringMatching(/^(?!.*(Hookonce|\(\))).*consumer/)]);
});

test('a later page with nothing on it does not say that there is nothing at all', async () => {
  await app.story('completed', 'doc-1');
  await app.inbox.dismiss({ subject: 'doc-1' }, { by: 'support', reason: 'A test' });
  const end = `1.${'a'.repeat(22)}`;
  for (const path of [
    `events?text=doc&cursor=${end}`,
    `documents?cursor=${end}`,
    'activity?cursor=1',
  ])
    expect((await get(`/${path}`)).text).toMatch(/older.*Back to the newest/i);
});

test('a form shows that it is for the events without a tenant', async () => {
  await app.send('1');
  for (const page of ['events', 'documents', 'pause'])
    expect((await get(`/${page}?noTenant=true`)).html).toMatch(/"checkbox" name="noTenant"/);
});

describe('across a clock change', () => {
  const inZone = (timeZone) => visitor(app.inbox, undefined, { timeZone }).get;
  const paramOf = ({ url }, name) => new URL(url).searchParams.get(name);

  test.each([
    ['Europe/Paris', '2026-10-25T00:30:00.000Z'],
    ['Europe/Paris', '2026-10-25T01:30:00.000Z'],
    ['America/New_York', '2026-11-01T06:00:00.000Z'],
    ['UTC', '2026-10-25T01:30:00.250Z'],
  ])('in %s, sending the form again keeps %s', async (zone, time) => {
    const get = inZone(zone);
    for (const name of ['since', 'until']) {
      const page = await get(`/events?${name}=${time}`);
      expect(paramOf(await get(`/events?${resent(page)}`), name)).toBe(time);
      const changed = await get(`/events?${resent(page, { [name]: '2026-12-01T12:00' })}`);
      expect(paramOf(changed, name)).toMatch(/^2026-12-01/);
    }
  });

  test("a pause's end is kept when its form comes back", async () => {
    await app.send('1');
    const [get, until] = [inZone('Europe/Paris'), '2099-10-25T01:30:00.000Z'];
    const form = await get(`/pause?until=${until}`);
    const { forms } = await get(`/pause?${resent(form, { namespace: 'contracts', reason: 'x' })}`);
    expect(paramOf({ url: forms[0] }, 'until')).toBe(until);
  });

  test.each([
    ['Europe/Paris', '2026-10-25T02:00', '2026-10-25T00:00'],
    ['Europe/Paris', '2026-10-25T03:00', '2026-10-25T02:00'],
    ['Europe/Paris', '2026-03-29T02:30', '2026-03-29T01:30'],
    ['America/Santiago', '2026-09-06', '2026-09-06T04:00'],
  ])('in %s, %s is %s UTC', async (zone, typed, meant) => {
    expect(paramOf(await inZone(zone)(`/events?q=&since=${typed}`), 'since')).toContain(meant);
  });

  test.each([
    ['2026-10-27T12:00Z', 'month', /^00:00$/, 30],
    ['2026-03-31T12:00Z', 'month', /^00:00$/, 30],
    ['2026-10-27T12:00Z', 'week', /^(00|06|12|18):00$/, 28],
    ['2026-10-25T12:00Z', 'day', /:00$/, 24],
  ])(
    'at %s the periods of a %s follow the clock, and leave no gap',
    async (now, range, start, n) => {
      vi.useFakeTimers({ toFake: ['Date'], now: new Date(now) });
      await app.send('1');
      const { html, links } = await inZone('Europe/Paris')(`?range=${range}`);
      const starts = [...html.matchAll(/<title>[\d-]{10} ([\d:]{5})/g)].map(([, clock]) => clock);
      expect(starts).toEqual(Array(n).fill(expect.stringMatching(start)));
      const spans = [...new Set(links.filter((link) => link.includes('since=')))];
      const [since, until] = ['since', 'until'].map((name) =>
        spans.map((url) => paramOf({ url }, name)),
      );
      expect([spans.length, since.slice(1)]).toEqual([n, until.slice(0, -1)]);
    },
  );
});
