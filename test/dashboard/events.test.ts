import { createHash } from 'node:crypto';
import { createReceiver } from '@hookonce/core';
import { docusign, signclad, signwell, suresign } from '@hookonce/providers';
import { createEsign } from '@hookonce/providers/esign';
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { fixture, MARKUP, pagesAbout, ROOT, visitor } from './support.ts';

let app: ReturnType<typeof fixture>;
let get: ReturnType<typeof visitor>['get'];
const idsIn = ({ text }) => text.match(/evt-\w+(?= (doc-\w+ )?contracts)/g) ?? [];

beforeEach(() => {
  app = fixture();
  ({ get } = visitor(app.inbox));
});

describe('the list', () => {
  beforeEach(async () => {
    await app.send('evt-a', { subject: 'doc-1', note: 'José' }, { at: Date.UTC(2026, 6, 1, 9) });
    await app.fail();
    await app.send(
      'evt-b',
      { subject: 'doc-2', type: 'other' },
      { at: Date.UTC(2026, 6, 1, 11), tenant: 'globex' },
    );
  });

  test.each([
    ['', 'ba'],
    ['state=failed', 'a'],
    ['state=failed&state=waiting', 'ba'],
    ['tenant=globex&type=&since=', 'b'],
    ['type=other', 'b'],
    ['subject=doc-1', 'a'],
    ['id=evt-b', 'b'],
    ['key=contracts:acme:evt-a', 'a'],
    ['namespace=billing', ''],
    ['text=JOS%C3%89', 'a'],
    ['since=2026-07-01T10:00Z', 'b'],
    ['until=2026-07-01T10:00', 'a'],
  ])('with ?%s has the events %j', async (query, expected) => {
    const page = await get(`/events?${query}`);
    expect(idsIn(page)).toEqual([...expected].map((letter) => `evt-${letter}`));
    expect(page.text.includes('No event matches')).toBe(expected === '');
  });

  test.each([
    ['+doc-1+', 'subject=doc-1'],
    ['evt-b', 'id=evt-b'],
    ['jos', 'text=jos'],
    ['&id=kept', 'id=kept'],
  ])('turns a search for "%s" into ?%s', async (words, query) => {
    const { url } = await get(`/events?type=&state=failed&q=${words}`);
    expect(url).toBe(`${ROOT}/events?state=failed&${query}`);
  });

  test('reads and shows times in its zone', async () => {
    const paris = visitor(app.inbox, undefined, { timeZone: 'Europe/Paris' });
    const page = await paris.get('/events?q=&since=2026-07-01T12:30');
    expect(page.url).toContain('since=2026-07-01T10%3A30');
    expect(page.text).toMatch(/evt-b.* 2026-07-01 13:00:00 UTC\+02:00/);
    expect(page.html).toContain('value="2026-07-01T12:30:00"');
  });

  test.each([
    ['state=broken', 400, '"broken" is not a state'],
    ['since=yesterday', 400, '"since" must be a time'],
    ['tenant=a&tenant=b', 400, '"tenant" more than once'],
    ['tennant=acme', 200, '"tennant" in the address is not a filter'],
  ])('says what is wrong with ?%s', async (query, status, text) => {
    expect(await get(`/events?${query}`)).toMatchObject({
      status,
      text: expect.stringContaining(text),
    });
  });

  test('has pages that new arrivals do not move', async () => {
    for (let n = 0; n < 70; n++) await app.send(`evt-${n}`, { type: 'paged' });
    const first = await get('/events?type=paged');
    await app.send('evt-new', { type: 'paged' });
    const second = await get(first.next);
    const all = Array.from({ length: 70 }, (_, n) => `evt-${69 - n}`);
    expect([[...idsIn(first), ...idsIn(second)], second.next]).toEqual([all, undefined]);
  });

  test('says how far a text search got, and goes on from there', async () => {
    const big = { receiver: { maxBodyBytes: 2 ** 27 } };
    await app.send('evt-big', { pad: 'x'.repeat(2 ** 26) }, big);
    const first = await get('/events?text=jos');
    expect(first.text).toMatch(/Searched back to .* and found none here.*Search further back/);
    expect(idsIn(await get(first.next))).toEqual(['evt-a']);
  });
});

describe('an event', () => {
  test('shows its payload, bytes, headers, attempts and next retry', async () => {
    const body = '{"id":"evt-1",\r\n"type":"changed","n":1.50}';
    const headers = { 'x-trace': 'abc', authorization: 'Bearer private' };
    const ref = await app.deliver({ body }, { headers });
    let count = 0;
    await app.drain(() => Promise.reject(new Error(`Fault ${++count}.`)), {
      retryDelayMs: (attempt) => (attempt < 2 ? 0 : 3 * 3_700_000),
    });

    const { text } = await get(`/events/${ref}`);
    expect(text).toMatch(/Retrying.*next retry is due at [\d: -]+ UTC \(in 3 hours\)/);
    expect(text).toMatch(/Attempt 2 failed.*Fault 2\..*Attempt 1 failed.*Fault 1\./);
    expect(text).toContain('"n" : 1.50 }');
    expect(text).toContain('{"id":"evt-1",\\u000d "type":"changed","n":1.50}');
    expect(text).toContain(createHash('sha256').update(body).digest('hex'));
    expect(text).toMatch(/^(?!.*private).*x-trace abc/);
  });

  test('is downloaded as its exact bytes, and as evidence that verifies', async () => {
    const provider = signclad();
    const ref = await app.story('completed', 'doc-1', { provider });
    const [body, evidence] = [
      await get(`/events/${ref}/body`),
      await get(`/events/${ref}/evidence`),
    ];
    for (const { headers } of [body, evidence]) {
      expect(headers.get('content-disposition')).toMatch(/^attachment; filename="[\w.-]+"$/);
    }
    expect(body.headers.get('content-type')).toBe('application/octet-stream');
    const saved = JSON.parse(evidence.html);
    expect(saved.bodyBase64).toBe(body.bytes.toString('base64'));
    const { verify } = createReceiver({ provider, secret: 'dashboard-secret', store: false });
    expect((await verify({ headers: saved.headers, body: body.bytes })).ok).toBe(true);
  });

  test('of 50 MB makes small pages, and is downloaded whole', async () => {
    const ref = await app.send(
      'evt-1',
      { subject: 'doc', pad: 'x'.repeat(50e6) },
      { receiver: { maxBodyBytes: 6e7 } },
    );
    const [event, body, , document] = await Promise.all(pagesAbout(ref).map(get));
    expect(event.text).toContain('At 47.7 MiB, it is too large to show');
    expect(document.text).toContain('1 payload is too large to read here');
    expect(event.bytes.length).toBeLessThan(100_000);
    expect(body.bytes.length).toBeGreaterThan(50e6);
  });

  test('that is nested deeply is still shown', async () => {
    const deep = await app.deliver({
      body: `{"id":"1","type":"a","x":${'['.repeat(50_000)}${']'.repeat(50_000)}}`,
    });
    expect((await get(`/events/${deep}`)).text).toContain('nested too deeply to show');
  });

  test('that was erased with its key still has a page, and nothing to download', async () => {
    const ref = await app.story('completed', 'doc-1', unsigned);
    await app.inbox.erase({ ref }, { by: 'legal' });
    const pages = await Promise.all(pagesAbout(ref).map(get));
    expect(pages.map(({ status }) => status)).toEqual([200, 404, 404, 200]);
    expect(pages[0].text).toMatch(/^(?!.*doc-1).*has been erased.*Erased by legal/);
  });
});

const unsigned = { provider: signwell({ allowUnsignedPayload: true }) };

describe('a document', () => {
  test('has its status, signers and events in order, whatever order they came in', async () => {
    await app.story('declined', 'doc-1', { tenant: 'globex' });
    const { text } = await get(`/documents/${await app.story('completed', 'doc-1', { seed: 3 })}`);
    expect(text).toMatch(
      /Document doc-1 Completed.*Signer 1 signer1@example.com .*? UTC Signed Signer 2 signer2@example.com .*? UTC Signed/,
    );
    expect(text.match(/Signer \d (viewed|signed|declined)|Document completed/g).join()).toBe(
      'Signer 1 viewed,Signer 1 signed,Signer 2 viewed,Signer 2 signed,Document completed',
    );
    expect(text).toContain('arrived out of order');
  });

  test('is in progress after an event that has no lifecycle type', async () => {
    const ref = await app.deliver({ type: 'document_in_progress', subject: 'doc-1' }, unsigned);
    expect((await get(`/documents/${ref}`)).text).toMatch(/Document doc-1 In progress/);
  });

  test('says when its status comes from payloads that nobody signed', async () => {
    const textOf = async (...story) => (await get(`/documents/${await app.story(...story)}`)).text;
    expect(await textOf('completed', 'doc-1', unsigned)).toContain('were not signed');
    expect(await textOf('voided', 'doc-2', { provider: docusign() })).toMatch(
      /^(?!.*not signed).*Voided/,
    );
  });

  test("has no status unless a lifecycle, perhaps the app's own, gives one", async () => {
    const ref = await app.deliver({ type: 'sealed' }, { provider: suresign() });
    expect((await get(`/documents/${ref}`)).text).not.toMatch(/Signers|Completed/);
    const esign = createEsign({ types: { suresign: { sealed: 'document.completed' } } });
    const { text } = await visitor(app.inbox, undefined, { esign }).get(`/documents/${ref}`);
    expect(text).toContain('Document completed');
  });
});

test('any text in a delivery or an address stays text, and every link leads to a page', async () => {
  const odd = [
    '\0',
    '\ud800',
    '\u202e',
    '__proto__',
    'x'.repeat(300),
    ' ',
    '`',
    '+275760-09-13T00:00:00Z',
    '0000-01-01',
  ];
  const text = fc.oneof(
    fc.constantFrom(MARKUP, ...odd),
    fc.string({ unit: 'binary', minLength: 1 }),
  );
  const property = fc.asyncProperty(
    fc.array(text, { minLength: 7, maxLength: 7 }),
    async (texts) => {
      const [id, type, subject, at, tenant, error, name] = texts;
      const { inbox, send, fail } = fixture();
      const ref = await send(
        `id${id}`,
        { type, subject: `doc${subject}`, at, [id]: type },
        { tenant },
      );
      await fail(error);
      const { get, errors } = visitor(
        inbox,
        { role: 'operator', name },
        { timeZone: 'Pacific/Kiritimati' },
      );
      const queries = ['q', 'since', 'state', 'cursor', 'ref', name].map(
        (key) => new URLSearchParams({ [key]: at }),
      );
      const pages = await Promise.all(
        [
          '',
          '/events',
          `/events/${ref}`,
          `/documents/${ref}`,
          ...queries.map((each) => `/events?${each}`),
        ].map(get),
      );
      for (const { html, text } of pages) {
        expect(/<img|<script/.test(html) || /[\0\u202e]/.test(text)).toBe(false);
      }
      const links = new Set(pages.slice(1, 4).flatMap((page) => page.links));
      for (const link of links) expect([link, (await get(link)).status]).toEqual([link, 200]);
      expect(errors).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 40 });
});
