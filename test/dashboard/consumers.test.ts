import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { fixture, namespace, ROOT, visitor } from './support.ts';

const crm = { consumer: 'crm', from: 'beginning' };
let app: ReturnType<typeof fixture>;
let operator: ReturnType<typeof visitor>;
let ref: string;
const textOf = async (path) => (await operator.get(path)).text;

beforeEach(async () => {
  app = fixture();
  operator = visitor(app.inbox);
  ref = await app.story('completed', 'doc-1');
});
afterEach(() => void vi.useRealTimers());

async function failBoth() {
  await app.fail('The archive is down.');
  await app.fail('The CRM is down.', crm);
}

test.each([{}, crm])('no page speaks of consumers while there is one: %j', async (only) => {
  await app.fail('Down.', only);
  for (const path of [
    '',
    '/events',
    `/events/${ref}`,
    `/documents/${ref}`,
    '/pause',
    `/replay?ref=${ref}`,
  ])
    expect(await textOf(path)).not.toMatch(/consumer|crm|default/i);
});

test('each consumer has its own problems, counts, rows and attempts', async () => {
  await failBoth();
  const { text, links } = await operator.get('');
  expect(text).toMatch(/5 events have failed contracts, consumer default [^…]*Error: The archive/);
  expect(text).toMatch(/5 events have failed contracts, consumer crm [^…]*Error: The CRM/);
  expect(text).toMatch(/contracts default 5 0 5 .*contracts crm 5 0 5/);
  expect(links).toContainEqual(expect.stringMatching(/replay.*consumer=crm/));
  expect((await textOf('/events')).match(/Failed (crm|default)/g)).toHaveLength(10);
  expect((await textOf('/events?consumer=crm')).match(/Failed (crm|default)/g)).toEqual(
    Array(5).fill('Failed crm'),
  );
  expect(await textOf(`/events/${ref}`)).toMatch(
    /Consumer default Failed.*archive is down.*Consumer crm Failed.*CRM is down/,
  );
  expect((await operator.get('/events?consumer=a%20b')).status).toBe(400);
});

test('a consumer without a worker is named, unless it is paused', async () => {
  await app.drain(undefined, crm);
  await app.drain();
  await app.send('new');
  await app.drain();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
  expect((await textOf('')).match(/No worker is taking events \S+ \S+ \S+/g)).toEqual([
    'No worker is taking events contracts, consumer crm',
  ]);
  await operator.post('/pause?namespace=contracts&consumer=crm&reason=Moving');
  expect(await textOf('')).toContain('Nothing needs attention');
});

test.each([
  ['replay', '', 'waiting'],
  ['dismiss', '&reason=Gone', 'dismissed'],
])('%s for one consumer leaves the other alone', async (kind, reason, state) => {
  await failBoth();
  const link = `${ROOT}/${kind}?ref=${ref}&consumer=crm`;
  expect((await operator.get(`/events/${ref}`)).links).toContain(link);
  const after = await operator.post((await operator.get(link + reason)).forms[0]);
  expect(after.text).toContain('for crm by support');
  expect((await app.inbox.get({ ref })).consumers).toMatchObject({
    default: { state: 'failed' },
    crm: { state },
  });
});

test('a document and an erasure have each event once', async () => {
  await app.drain();
  await app.fail('Down.', crm);
  const document = await textOf(`/documents/${ref}`);
  expect(document.match(/In the app: default Done crm Failed/g)).toHaveLength(5);
  expect(document).toContain('5 events have failed');
  const { text, forms } = await operator.get('/erase?subject=doc-1');
  expect(text).toMatch(/Erase 5 events\?.*for all its consumers/);
  expect((await operator.post(forms[0])).text).toContain('Erased 5 events');
});

test('a removed consumer is in the activity', async () => {
  await failBoth();
  await app.inbox.removeConsumer({ namespace, consumer: 'crm' }, { by: 'ops' });
  expect(await textOf('/activity')).toMatch(
    /Removed a consumer which had 5 events ops.*Consumer crm/,
  );
  expect(await textOf('')).not.toMatch(/consumer/i);
});

test("one consumer's events cannot be erased", async () => {
  await failBoth();
  const { links } = await operator.get('/events?consumer=crm');
  const offers = (kind) => links.some((link) => link.startsWith(`${ROOT}/${kind}?`));
  expect([offers('replay'), offers('erase')]).toEqual([true, false]);
  expect((await operator.get('/erase?consumer=crm')).status).toBe(400);
});
