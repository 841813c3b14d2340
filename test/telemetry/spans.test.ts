import { giveUp, retryLater } from '@hookonce/core';
import { memoryInbox, signDelivery } from '@hookonce/core/testing';
import { context, createTraceState, propagation, SpanStatusCode, trace } from '@opentelemetry/api';
import { expect, test } from 'vitest';
import { HOSTS } from '../contract/hosts.ts';
import { linkTo, ownSpan } from './sdk.ts';
import { deliveryOf, instrumented, namespace, OUTCOME, sdk, senderTo, signing } from './support.ts';

const outcomes = (spans) =>
  spans.map(
    ({ attributes, status }) =>
      `${attributes[OUTCOME]}${status.code === SpanStatusCode.ERROR ? '!' : ''}`,
  );

function expectOneTrace([own, attempt, delivery, ...more]) {
  expect([own.name, attempt.name, delivery.name, ...more]).toEqual([
    'own',
    'process contracts',
    'deliver contracts',
  ]);
  expect([own.parent, attempt.parent, delivery.parent]).toEqual([
    attempt.id,
    delivery.id,
    undefined,
  ]);
  expect(attempt.links).toEqual([linkTo(delivery)]);
}

test("without an inbox, a handler's span is inside its delivery's", async () => {
  const { spans } = sdk();
  instrumented();
  const tenant = () => ({ id: 'acme-inc', secret: signing.secret });
  const paid = () => new Promise(setImmediate).then(ownSpan);
  await senderTo({ on: { paid }, tenant, secret: undefined })('1');
  expectOneTrace(spans());
  expect(spans('process')[0].attributes).toEqual({
    'messaging.system': 'hookonce',
    'messaging.destination.name': namespace,
    'messaging.operation.name': 'process',
    'messaging.operation.type': 'process',
    'messaging.message.id': expect.stringMatching(/^[\w-]{22}$/),
    'messaging.hookonce.provider': 'acme',
    'messaging.hookonce.type': 'paid',
    'messaging.hookonce.handler': 'paid',
    'messaging.hookonce.tenant': 'acme-inc',
    [OUTCOME]: 'processed',
  });
});

test.each(HOSTS)('so it is on $name', async ({ start }) => {
  const { spans } = sdk();
  instrumented();
  const { url } = await start({ ...signing, namespace, handler: ownSpan });
  expect((await fetch(url, { method: 'POST', ...deliveryOf('1') })).status).toBe(200);
  await expect.poll(() => spans()).toHaveLength(3);
  expectOneTrace(spans());
});

test('only a failure of ours is an error, and only a handler that runs has a span', async () => {
  const { spans } = sdk();
  instrumented();
  const rejecting = (error) => () => Promise.reject(error);
  const on = {
    paid() {},
    bug: rejecting(new Error()),
    later: rejecting(retryLater(1)),
    gone: rejecting(giveUp('Gone.')),
  };
  const send = senderTo({ on });
  await send({ ...deliveryOf('forged'), body: '{}' });
  for (const type of ['paid', 'paid', 'unknown', 'bug', 'later', 'gone'])
    await send(type, { type });
  const ofFailures = ['handler_failed!', 'retry_later', 'gave_up!'];
  expect(outcomes(spans('process'))).toEqual(['processed', ...ofFailures]);
  expect(outcomes(spans('deliver'))).toEqual([
    'signature_mismatch',
    'processed',
    'duplicate',
    'ignored',
    ...ofFailures,
  ]);
});

test('each event of a batch, for each consumer, links to the one delivery', async () => {
  const [{ spans }, inbox] = [sdk(), memoryInbox()];
  instrumented();
  const provider = { ...signing.provider, split: (list) => list };
  const body = JSON.stringify(['1', '2'].map((id) => ({ id, type: 'paid' })));
  await senderTo({ inbox, provider })(signDelivery({ ...signing, body }));
  for (const consumer of ['crm', 'mail']) {
    await inbox.drain({ namespace, consumer, from: 'beginning', on: { paid() {} } });
  }
  const links = spans('deliver').map(linkTo);
  expect(
    spans('process').map((span) => [span.attributes['messaging.consumer.group.name'], span.links]),
  ).toEqual(['crm', 'crm', 'mail', 'mail'].map((consumer) => [consumer, links]));
});

test('a handler that never settles has its span when its time is up', async () => {
  const [{ spans }, inbox] = [sdk(), memoryInbox()];
  instrumented();
  await senderTo({ inbox })('1');
  const on = { paid: () => new Promise(() => {}) };
  await inbox.drain({ namespace, on, leaseMs: 1_000, maxProcessingMs: 20, onError() {} });
  expect(outcomes(spans('process'))).toEqual(['processing_timeout!']);
});

test.each(['a receiver', 'an inbox'])(
  "with %s, a sender's trace headers choose neither our trace nor whether it is sampled",
  async (mode) => {
    const [{ spans }, inbox] = [sdk(), memoryInbox()];
    instrumented();
    const forged = {
      traceId: 'f'.repeat(32),
      spanId: 'e'.repeat(16),
      traceFlags: 0,
      traceState: createTraceState('vendor=forged'),
      isRemote: true,
    };
    const delivery = deliveryOf('1');
    delivery.headers.traceparent = `00-${forged.traceId}-${forged.spanId}-00`;
    const baggage = [];
    const on = { paid: () => baggage.push(propagation.getActiveBaggage()) };
    // As the app's HTTP instrumentation leaves it, which believes the headers.
    const ofRequest = propagation.setBaggage(
      trace.setSpanContext(context.active(), forged),
      propagation.createBaggage({ role: { value: 'admin' } }),
    );
    await context.with(ofRequest, async () => {
      await senderTo(mode === 'an inbox' ? { inbox } : { on })(delivery);
      await inbox.drain({ namespace, on });
    });

    const [[delivered], [attempt]] = [spans('deliver'), spans('process')];
    expect([delivered.traceId, attempt.traceId]).not.toContain(forged.traceId);
    expect(delivered.links).toEqual([`${forged.traceId}/${forged.spanId}`]);
    expect(delivered.linkStates).toEqual([]);
    expect(attempt.links).toEqual([linkTo(delivered)]);
    expect(baggage).toEqual([undefined]);
  },
);

test('no payload, id, secret, claimed tenant or error message is in a span or a metric', async () => {
  const [{ spans, allMetrics }, inbox] = [sdk(), memoryInbox()];
  instrumented({ inbox });
  const on = {
    paid: () =>
      Promise.reject(Object.assign(new Error('private'), { name: 'private', code: 'private' })),
    gone: () => Promise.reject(giveUp('private')),
  };
  for (const send of [senderTo({ on }), senderTo({ inbox })]) {
    for (const type of ['paid', 'gone'])
      await send(`private-${type}`, { type, subject: 'private', note: 'private' });
  }
  await inbox.drain({ namespace, on, onError() {} });
  await senderTo({ on, secret: undefined, tenant: () => ({ id: 'private', secret: 'other' }) })(
    '1',
  );
  expect(spans()).toHaveLength(9);
  expect(JSON.stringify([spans(), await allMetrics()])).not.toContain('private');
});
