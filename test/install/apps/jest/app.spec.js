// Run by Jest with no configuration.
const { readFileSync } = require('node:fs');
const { createReceiver, HookonceError } = require('@hookonce/core');
const { memoryInbox, signDelivery } = require('@hookonce/core/testing');
const { dashboard } = require('@hookonce/dashboard');
const { dropboxSign, signclad, signwell } = require('@hookonce/providers');
const express = require('express');
const fastify = require('fastify');
const Koa = require('koa');
const request = require('supertest');
const entries = require('./entries.cjs');

const signing = { provider: signclad(), secret: 'jest-secret' };

const APPS = {
  express: (options) => express().use(require('@hookonce/express').webhook(options)),
  koa: (options) => new Koa().use(require('@hookonce/koa').webhook(options)).callback(),
  async fastify(options) {
    const app = fastify().register(require('@hookonce/fastify').webhook({ ...options, path: '/' }));
    return (await app.ready()).server;
  },
};

afterEach(() => {
  jest.useRealTimers();
  jest.restoreAllMocks();
});

test.each(entries)('%s loads', (entry) => {
  expect(Object.keys(require(entry))).not.toEqual([]);
});

describe.each(['real', 'fake'])('with %s timers', (timers) => {
  test.each(Object.keys(APPS))('%s runs an event once, and no forgery', async (name) => {
    const [handler, onError] = [jest.fn(), jest.fn()];
    const app = await APPS[name]({ ...signing, on: { '*': handler }, onError });
    if (timers === 'fake') jest.useFakeTimers();
    const send = ({ headers, body }) => request(app).post('/').set(headers).send(body);
    const delivery = signDelivery(signing);
    await send(signDelivery({ ...signing, secret: 'forged' })).expect(401);
    await send(delivery).expect(200, { status: 'processed' });
    await send(delivery).expect(200, { status: 'duplicate' });
    expect(handler).toHaveBeenCalledTimes(1);
    expect(handler.mock.calls[0][0].payload).toStrictEqual(JSON.parse(delivery.body));
    expect(onError.mock.calls[0][0]).toBeInstanceOf(HookonceError);
  });

  test('an inbox accepts an event, and drains', async () => {
    if (timers === 'fake') jest.useFakeTimers();
    const [inbox, handler] = [memoryInbox(), jest.fn()];
    await createReceiver({ ...signing, inbox, namespace: 'a' }).handle(signDelivery(signing));
    await inbox.drain({ namespace: 'a', on: { '*': handler } });
    expect(handler).toHaveBeenCalledTimes(1);
  });
});

test.each([dropboxSign, signwell])(
  '%p, which verifies asynchronously, refuses a forgery',
  async (preset) => {
    const options = { provider: preset({ allowUnsignedPayload: true }), secret: 'a' };
    const verify = (secret) => createReceiver(options).verify(signDelivery({ ...options, secret }));
    expect([(await verify('a')).ok, (await verify('b')).ok]).toEqual([true, false]);
  },
);

test("an error of Node's own, which is from another realm, is logged with its code", async () => {
  const log = jest.spyOn(console, 'error').mockImplementation(() => {});
  await createReceiver(signing).handle(signDelivery(signing), () => readFileSync('missing'));
  expect(log.mock.calls.join()).toContain('ENOENT');
});

test('the dashboard lists an event', async () => {
  const inbox = memoryInbox();
  const receiver = createReceiver({ ...signing, inbox, namespace: 'a' });
  await receiver.handle(signDelivery({ ...signing, subject: 'lease-42' }));
  const app = express().use('/admin', dashboard({ inbox, authorize: () => ({ role: 'viewer' }) }));
  await request(app).get('/admin/').expect(200);
  await request(app)
    .get('/admin/events')
    .expect(200, /lease-42/);
});
