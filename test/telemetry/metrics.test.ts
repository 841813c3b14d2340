import { retryLater } from '@hookonce/core';
import { memoryInbox } from '@hookonce/core/testing';
import { expect, test, vi } from 'vitest';
import { movableClock } from '../inbox/support.ts';
import { deliveryOf, instrumented, namespace, OUTCOME, sdk, senderTo, signing } from './support.ts';

const STATE = 'messaging.hookonce.state';
const HOUR_MS = 3_600_000;

test('deliveries and attempts are counted by outcome, each once', async () => {
  const [{ by }, inbox] = [sdk(), memoryInbox()];
  instrumented();
  const send = senderTo({ inbox });
  for (const type of ['paid', 'paid', 'bug', 'unknown']) await send(type, { type });
  await send({ ...deliveryOf('forged'), body: '{}' });
  const on = { paid() {}, bug: () => Promise.reject(new Error()) };
  await inbox.drain({ namespace, on, onError() {}, retryDelayMs: (attempt) => attempt < 2 && 0 });

  const delivered = { accepted: 3, duplicate: 1, signature_mismatch: 1 };
  expect(await by('messaging.client.sent.messages', OUTCOME)).toEqual(delivered);
  expect(await by('messaging.client.operation.duration', OUTCOME)).toEqual(delivered);
  expect(await by('messaging.client.consumed.messages', OUTCOME, STATE, 'error.type')).toEqual({
    'processed done ': 1,
    'ignored ignored ': 1,
    'handler_failed waiting handler_failed': 1,
    'handler_failed failed handler_failed': 1,
  });
  expect(await by('messaging.process.duration', 'messaging.hookonce.handler')).toEqual({
    paid: 1,
    bug: 2,
  });
});

test('without an inbox, attempts are counted too', async () => {
  const { by } = sdk();
  instrumented();
  const send = senderTo({ on: { paid() {} } });
  for (const id of ['1', '1', '2']) await send(id);
  expect(await by('messaging.client.sent.messages', OUTCOME)).toEqual({
    processed: 2,
    duplicate: 1,
  });
  expect(await by('messaging.client.consumed.messages', OUTCOME)).toEqual({ processed: 2 });
});

test('times are in seconds, and the queue has only the wait for a first run', async () => {
  const [{ metric }, inbox, skip] = [sdk(), memoryInbox(), movableClock()];
  instrumented();
  await senderTo({ inbox })('1');
  const steps = [
    () => Promise.reject(retryLater(60_000)),
    () => Promise.reject(new Error()),
    () => {},
    () => skip(5_000),
  ];
  const work = { namespace, on: { paid: () => steps.shift()() }, onError() {}, leaseMs: HOUR_MS };
  for (let run = 0; run < 3; run++) {
    skip(HOUR_MS);
    await inbox.drain(work);
  }
  await inbox.replay({ namespace, state: 'done' });
  await inbox.drain(work);
  expect(steps).toEqual([]);

  // An hour for the first run, and next to nothing for the replay.
  const [queued] = (await metric('messaging.hookonce.queue.duration')).dataPoints;
  expect([queued.value.count, Math.floor((queued.value.sum + 1) / 3_600)]).toEqual([2, 1]);
  const { dataPoints } = await metric('messaging.process.duration');
  const longest = Math.max(...dataPoints.map(({ value }) => value.max));
  expect(longest).toBeGreaterThanOrEqual(5);
  expect(longest).toBeLessThan(60);
});

test('more types, tenants and ids make no more series', async () => {
  const [{ allMetrics }, inbox] = [sdk(), memoryInbox()];
  instrumented({ inbox });
  const on = { '*'() {} };
  async function seriesAfter(name) {
    const owner = { secret: undefined, tenant: () => ({ id: name, secret: signing.secret }) };
    for (const send of [senderTo({ ...owner, inbox }), senderTo({ ...owner, on })]) {
      await send(name, { type: name, subject: name });
      await send({ ...deliveryOf(name), body: '{}' });
    }
    await inbox.drain({ namespace, on });
    return (await allMetrics()).flatMap(({ dataPoints }) =>
      dataPoints.map((point) => point.attributes),
    );
  }
  const first = await seriesAfter('a');
  expect(first.length).toBeGreaterThan(10);
  expect(await seriesAfter('b')).toEqual(first);
});

test("the backlog is each consumer's, and says when it is out of date", async () => {
  const [{ by, reader }, inbox, skip] = [sdk(), memoryInbox(), movableClock()];
  instrumented({ inbox });
  const work = { namespace, from: 'beginning', onError() {}, retryDelayMs: () => false };
  const on = { paid: () => Promise.reject(new Error()) };
  await inbox.drain({ ...work, consumer: 'stopped', on });
  for (const id of ['1', '2']) await senderTo({ inbox })(id);
  await inbox.drain({ ...work, consumer: 'broken', on });
  skip(HOUR_MS);

  const consumer = 'messaging.consumer.group.name';
  expect(await by('messaging.hookonce.backlog.messages', consumer, STATE)).toEqual({
    'broken waiting': 0,
    'broken running': 0,
    'broken failed': 2,
    'stopped waiting': 2,
    'stopped running': 0,
    'stopped failed': 0,
  });
  for (const name of ['age', 'overdue']) {
    const { broken, stopped } = await by(`messaging.hookonce.backlog.${name}`, consumer);
    expect([broken, Math.round(stopped / 3_600)]).toEqual([0, 1]);
  }

  await inbox.removeConsumer({ namespace, consumer: 'stopped' });
  expect(await by('messaging.hookonce.backlog.messages', consumer)).toEqual({
    broken: 2,
    stopped: 0,
  });
  expect(await by('messaging.hookonce.backlog.errors')).toEqual({ '': 0 });

  const down = new Error('down');
  vi.spyOn(inbox, 'stats').mockRejectedValueOnce(down);
  expect((await reader.collect()).errors).toEqual([down]);
  expect(await by('messaging.hookonce.backlog.errors')).toEqual({ '': 1 });
});
