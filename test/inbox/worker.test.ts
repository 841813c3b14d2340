import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { memoryStore } from '@hookonce/core';
import { memoryInbox } from '@hookonce/core/testing';
import { stripe } from '@hookonce/providers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gate } from '../support/gate.ts';
import { endpointOf, namespace } from './support.ts';

const KEY = `${namespace}::1`;
const HOUR_MS = 3_600_000;
const fail = () => Promise.reject(new Error('secret payload'));

async function inboxWith(...ids) {
  const inbox = memoryInbox();
  for (const id of ids) await endpointOf(inbox).send(id);
  const drain = (handler, options) =>
    inbox.drain({ namespace, on: { '*': handler }, onError() {}, ...options });
  return { inbox, drain };
}

function fakeTheDate() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
}

test('by default, retries back off for about three days', async () => {
  fakeTheDate();
  const { inbox, drain } = await inboxWith('1');
  const delays = [];
  for (;;) {
    await drain(fail);
    const { nextAttemptAt } = await inbox.get(KEY);
    if (!nextAttemptAt) break;
    delays.push(nextAttemptAt - Date.now());
    vi.setSystemTime(+nextAttemptAt + 1);
  }
  expect(delays[0]).toBeLessThan(7_000);
  expect(delays.reduce((a, b) => a + b) / HOUR_MS).toSatisfy((hours) => hours > 53 && hours < 90);
  expect(new Set(delays.slice(-5)).size).toBeGreaterThan(1);
  expect(await inbox.get(KEY)).toMatchObject({ state: 'failed', attempts: { length: 24 } });
});

test.each([() => undefined, () => Number.NaN, () => -1, () => Infinity, () => JSON.parse('')])(
  'a faulty retryDelayMs gives the default delay, and loses nothing (%#)',
  async (retryDelayMs) => {
    vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    const { inbox, drain } = await inboxWith('1');
    await drain(fail, { retryDelayMs });
    expect((await inbox.get(KEY)).nextAttemptAt - Date.now()).toSatisfy(
      (ms) => ms > 3_000 && ms < 7_000,
    );
  },
);

test('each attempt reaches onResult and the diagnostics channel, and the log has no message', async () => {
  const { drain } = await inboxWith('1');
  const [results, messages] = [[], []];
  const onMessage = (message) => messages.push(message);
  subscribe('hookonce:delivery', onMessage);
  onTestFinished(() => void unsubscribe('hookonce:delivery', onMessage));
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});

  const options = {
    retryDelayMs: () => 0,
    onError: undefined,
    onResult: (result) => results.push(result),
  };
  await drain((_, { attempt }) => attempt === 1 && fail(), options);
  expect(results).toMatchObject([
    { outcome: 'handler_failed', status: 500, key: KEY, attempt: 1, state: 'waiting' },
    { outcome: 'processed', status: 200, type: 'envelope.completed', attempt: 2, state: 'done' },
  ]);
  expect(messages).toEqual(
    results.map((result) => ({ ...result, provider: 'bb-sign', namespace })),
  );
  expect(log.mock.calls).toEqual([['%s', expect.stringContaining(`handler_failed (${KEY})`)]]);
  expect(log.mock.calls[0][1]).not.toContain('secret payload');
});

test('a worker that lost its lease does not overwrite the one that took over', async () => {
  fakeTheDate();
  const { inbox, drain } = await inboxWith('1');
  const [stalled, results] = [gate(), []];
  const options = { concurrency: 1, onResult: (result) => results.push(result) };
  const first = drain(() => stalled.opened.then(fail), options);
  await expect.poll(async () => (await inbox.get(KEY)).state).toBe('running');
  vi.setSystemTime(Date.now() + 31_000);
  await drain(() => {});
  stalled.open();
  await first;

  expect(results).toMatchObject([{ outcome: 'lease_lost', state: undefined }]);
  const { state, attempts } = await inbox.get(KEY);
  expect([state, ...attempts.map(({ outcome }) => outcome)]).toEqual([
    'done',
    'lease_lost',
    'processed',
  ]);
});

test('no more than `concurrency` run at once, and an aborted drain starts no more', async () => {
  const { inbox, drain } = await inboxWith('1', '2', '3', '4');
  const [release, stop] = [gate(), new AbortController()];
  const draining = drain(() => release.opened, { concurrency: 3, signal: stop.signal });
  const counts = async () => (await inbox.stats())[namespace].counts;
  await expect.poll(counts).toMatchObject({ running: 3, waiting: 1 });
  stop.abort();
  release.open();
  await draining;
  expect(await counts()).toMatchObject({ done: 3, waiting: 1 });
});

test("another provider's event fails, and names the cause", async () => {
  const { inbox, drain } = await inboxWith('1');
  await drain(() => {}, { provider: stripe() });
  expect((await inbox.get(KEY)).attempts).toMatchObject([
    { error: expect.stringMatching(/from "bb-sign"/) },
  ]);
});

test("an attempt's error keeps its cause, but not properties that may hold credentials", async () => {
  const { inbox, drain } = await inboxWith('1');
  const error = new TypeError('fetch failed', { cause: new Error('refused') });
  await drain(() => Promise.reject(Object.assign(error, { config: { token: 'hunter2' } })));
  const [{ error: text }] = (await inbox.get(KEY)).attempts;
  expect(text).toMatch(/^TypeError: fetch failed\nCaused by Error: refused\n/);
  expect(text).not.toContain('hunter2');
});

test('a text search stops at its bound, and its cursor goes on from there', async () => {
  const inbox = memoryInbox();
  const { send } = endpointOf(inbox);
  await send('wanted');
  for (let n = 0; n < 8; n++) await send(`${n}`, 'doc', { pad: 'x'.repeat(9_000_000) });
  const { items, cursor } = await inbox.list({ text: 'wanted' });
  expect(items).toEqual([]);
  expect(await inbox.list({ text: 'wanted', cursor })).toMatchObject({
    items: [{ id: 'wanted' }],
    cursor: undefined,
  });
});

test("the manual's way to move from a store skips what the store has finished", async () => {
  const { drain } = await inboxWith('1', '2');
  const store = memoryStore();
  store.complete(KEY, HOUR_MS);
  const handled = [];
  await drain(async (event) => {
    if ((await store.claim(event.key, 'inbox', 1)) === 'done') return;
    handled.push(event.id);
  });
  expect(handled).toEqual(['2']);
});

test.each([
  [{ namespace: [] }, /`namespace` of work\(\)/],
  [{ on: {} }, /at least one event type/],
  [{ concurency: 1 }, /no option `concurency`/],
])('work() refuses %j at once', (options, message) => {
  expect(() => memoryInbox().work({ namespace, on: { '*'() {} }, ...options })).toThrow(message);
});
