import { createReceiver } from '@hookonce/core';
import { memoryInbox, signDelivery } from '@hookonce/core/testing';
import { webhook as fastifyWebhook } from '@hookonce/fastify';
import { bbSign, dropboxSign, slack } from '@hookonce/providers';
import { describe, expect, test, vi } from 'vitest';
import { HOSTS } from '../contract/hosts.ts';
import { DUPLICATE, eventJson, post, refusal, SECRET, signed } from '../support/client.ts';
import { endpointOf, namespace } from './support.ts';

describe.each(HOSTS.filter(({ mode }) => mode === 'dispatch'))('$name', ({ start }) => {
  test('keeps a delivery and answers before any handler runs', async () => {
    const inbox = memoryInbox();
    const { url, results, hook } = await start({ inbox, namespace });
    const delivery = signed(eventJson({ id: '1' }), { headers: { cookie: 'a=b' } });
    expect(await post(`${url}?a=1`, delivery)).toMatchObject({
      status: 200,
      text: '{"status":"accepted"}',
    });
    expect(await post(url, delivery)).toMatchObject(DUPLICATE);
    expect(await post(url, { ...delivery, body: eventJson() })).toMatchObject(
      refusal(401, 'signature_mismatch'),
    );
    expect(results.map(({ outcome }) => outcome)).toEqual([
      'accepted',
      'duplicate',
      'signature_mismatch',
    ]);

    const { rawBody, headers, ...record } = await inbox.get(results[0].key);
    expect([`${rawBody}`, headers.cookie]).toEqual([delivery.body, undefined]);
    expect(record).toMatchObject({ state: 'waiting', url: expect.stringMatching(/\/hook\?a=1$/) });
    expect((await inbox.list()).items).toHaveLength(1);

    await hook.close();
    expect(await post(url, signed(eventJson()))).toMatchObject(refusal(503, 'shutting_down'));
  });
});

test.each([
  [{ namespace: undefined }, /`namespace` is required with `inbox`/],
  [{ on: { '*'() {} } }, /takes no `on`. Pass it to inbox.work/],
  [{ store: false }, /takes no `store`/],
  [{ schemas: {} }, /takes no `schemas`/],
  [{ retentionMs: 1 }, /takes no `retentionMs`/],
  [{ inbox: { work() {} } }, /must be an inbox/],
])('a receiver with an inbox refuses %j', (options, message) => {
  expect(() => endpointOf(memoryInbox(), options)).toThrow(message);
});

test('nothing that would run beside the inbox is silently dropped', async () => {
  const inbox = memoryInbox();
  const { handle, forget } = endpointOf(inbox);
  await expect(handle(signed(eventJson()), () => {})).rejects.toThrow(/Use inbox.work/);
  await expect(forget('contracts::1')).rejects.toThrow(/inbox.replay/);
  const options = { provider: bbSign(), secret: SECRET, inbox, namespace, path: '/' };
  expect(() => fastifyWebhook({ ...options, handler() {} })).toThrow(/either `handler`/);
});

test("a provider's own answers are sent, and a handshake is not kept", async () => {
  const inbox = memoryInbox();
  const answerTo = async (provider, fields) => {
    const receiver = createReceiver({ provider, secret: SECRET, inbox, namespace });
    return (await receiver.handle(signDelivery({ provider, secret: SECRET, ...fields }))).body;
  };
  const payload = { type: 'url_verification', challenge: 'c' };
  expect(await answerTo(slack(), { payload })).toBe('{"challenge":"c"}');
  expect(await answerTo(dropboxSign({ allowUnsignedPayload: true }))).toBe(
    'Hello API Event Received',
  );

  const handler = vi.fn();
  await inbox.drain({ namespace, on: { '*': handler } });
  expect(handler.mock.calls).toMatchObject([
    [{ payload: { event: { event_hash: expect.any(String) } } }, {}],
  ]);
});

test('a flood of refusals that claim ever new tenants takes little room', async () => {
  const inbox = memoryInbox();
  let n = 0;
  const tenant = () => ({ id: `t${n++}`, secret: 'another' });
  const { send } = endpointOf(inbox, { secret: undefined, tenant });
  for (let sent = 0; sent < 1_000; sent++) await send('1');
  const { refusals } = (await inbox.stats())[namespace];
  expect(refusals.length).toBeLessThan(410);
  expect(refusals.reduce((sum, { count }) => sum + count, 0)).toBe(1_000);
});
