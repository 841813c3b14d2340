// The plugin as one part of a larger app, which has routes, hooks and a shutdown of its own.
import { setTimeout as sleep } from 'node:timers/promises';
import { webhook } from '@hookonce/fastify';
import { bbSign, whatsapp } from '@hookonce/providers';
import fastify from 'fastify';
import fastify50 from 'fastify50';
import { describe, expect, test, vi } from 'vitest';
import { eventJson, SECRET, signed } from '../support/client.ts';
import { gate } from '../support/gate.ts';

const options = { provider: bbSign(), secret: SECRET, path: '/hook', onError() {} };
const on = { '*'() {} };
const deliver = (app, { id = 'e1', url = '/hook', method = 'POST', headers = {} } = {}) =>
  app.inject({ method, url, ...signed(eventJson({ id }), { headers }) });
const statusOf = async (...args) => (await deliver(...args)).statusCode;

describe.each([
  ['Fastify 5.0', fastify50],
  ['Fastify 5', fastify],
])('%s', (_, create) => {
  describe.each([
    ['dispatch', { on }],
    ['attach', { handler: async () => 'handled' }],
  ])('in %s mode', (_, mode) => {
    test("a route's config exempts it from a global hook", async () => {
      const app = create()
        .addHook('onRequest', async (request, reply) => {
          if (!request.routeOptions.config.isPublic) return reply.code(403).send();
        })
        .register(webhook({ ...options, ...mode, routeOptions: { config: { isPublic: true } } }))
        .register(webhook({ ...options, ...mode, path: '/guarded' }));
      expect(await statusOf(app)).toBe(200);
      expect(await statusOf(app, { method: 'PUT' })).toBe(405);
      expect(await statusOf(app, { url: '/guarded' })).toBe(403);
    });

    test("a route's own preHandler runs, and does not replace verification", async () => {
      const preHandler = vi.fn(async () => {});
      const app = create().register(webhook({ ...options, ...mode, routeOptions: { preHandler } }));
      expect((await app.inject({ method: 'POST', url: '/hook', body: {} })).statusCode).toBe(401);
      expect(await statusOf(app)).toBe(200);
      expect(preHandler).toHaveBeenCalledTimes(2);
    });

    test.each([
      ['before', (app, hook, add) => add(app).register(hook)],
      ['after', (app, hook, add) => app.register(hook).then(() => void add(app))],
      [
        'in a later plugin',
        (app, hook, add) => app.register(hook).register(async (s) => void add(s)),
      ],
    ])("the app's own GET on the path works, added %s", async (_, arrange) => {
      const hook = webhook({ ...options, ...mode, path: '/:account/hook' });
      const add = (scope) => scope.get('/:name/hook', async () => 'a page');
      const app = create().register(async (scope) => void (await arrange(scope, hook, add)), {
        prefix: '/v1',
      });
      const url = '/v1/acme/hook';
      expect((await app.inject(url)).body).toBe('a page');
      expect(await statusOf(app, { url, method: 'HEAD' })).toBe(200);
      expect(await statusOf(app, { url })).toBe(200);
      for (const method of ['PUT', 'DELETE', 'OPTIONS'])
        expect(await deliver(app, { url, method })).toMatchObject({
          statusCode: 405,
          headers: { allow: 'POST' },
        });
    });

    test.each([
      'application/json; charset=utf-8',
      'application/json; charset="utf-8"',
      'multipart/form-data; boundary=x',
      'malformed',
    ])('with the type %s, a header that a preHandler sets is kept', async (type) => {
      const tenant = vi.fn(() => ({ id: 'acme', secret: SECRET }));
      const app = create()
        .addHook('preHandler', async (request) => {
          request.headers['x-account'] = 'acme';
        })
        .register(webhook({ ...options, ...mode, secret: undefined, tenant }));
      expect(await statusOf(app, { headers: { 'content-type': type } })).toBe(200);
      expect(tenant.mock.calls[0][0].headers).toMatchObject({
        'x-account': 'acme',
        'content-type': type,
      });
    });
  });

  test("at the root of a prefix, the app's own GET works too", async () => {
    const app = create()
      .register(webhook({ ...options, on, path: '/' }), { prefix: '/hook' })
      .get('/hook', async () => 'a page');
    expect((await app.inject('/hook')).body).toBe('a page');
    expect(await statusOf(app, { method: 'PUT' })).toBe(405);
  });

  test("a wildcard route does not hide the 405, nor a provider's challenge", async () => {
    const provider = whatsapp({ verifyToken: 'token' });
    const app = create()
      .get('/*', async () => 'a page')
      .register(webhook({ ...options, on }))
      .register(webhook({ ...options, on, provider, path: '/meta' }));
    expect((await app.inject('/hook')).statusCode).toBe(405);
    const challenge = '/meta?hub.mode=subscribe&hub.verify_token=token&hub.challenge=42';
    expect((await app.inject(challenge)).body).toBe('42');
  });

  test('a GET of the app that would hide a challenge fails at start-up', async () => {
    const app = create()
      .get('/hook', async () => 'a page')
      .register(webhook({ ...options, on, provider: whatsapp({ verifyToken: 'token' }) }));
    await expect(app.ready()).rejects.toMatchObject({ code: 'FST_ERR_DUPLICATED_ROUTE' });
  });

  test('one hook serves a second app after the first has closed, until it is closed itself', async () => {
    const hook = webhook({ ...options, on });
    const first = create().register(hook);
    await deliver(first);
    await first.close();
    const second = create().register(hook);
    expect((await deliver(second)).json()).toEqual({ status: 'duplicate' });
    expect((await deliver(second, { id: 'e2' })).json()).toEqual({ status: 'processed' });

    await hook.close();
    expect(await statusOf(create().register(hook), { id: 'e3' })).toBe(503);
  });

  test('closing one app leaves the hook open in another, and does not wait for its later work', async () => {
    const work = { e1: gate(), e2: gate() };
    const handler = vi.fn(({ id }) => work[id].opened);
    const hook = webhook({ ...options, on: { '*': handler } });
    const [first, second] = [create().register(hook), create().register(hook)];
    await second.ready();
    const early = statusOf(first);
    await expect.poll(() => handler.mock.calls.length).toBe(1);
    const closed = first.close();
    await sleep(20);
    const late = statusOf(second, { id: 'e2' });
    await expect.poll(() => handler.mock.calls.length).toBe(2);
    work.e1.open();
    await closed;
    work.e2.open();
    expect([await early, await late]).toEqual([200, 200]);
  });

  test("deliveries end before the app's onClose hooks, even past pluginTimeout", async () => {
    const steps = [];
    const work = gate();
    const handler = () => steps.push('started') && work.opened.then(() => steps.push('handled'));
    const app = create({ pluginTimeout: 500 });
    app.addHook('onClose', async () => void steps.push('pool ended'));
    await app.register(webhook({ ...options, on: { '*': handler } }));
    app.addHook('onClose', async () => void steps.push('pool ended'));
    const status = statusOf(app);
    await expect.poll(() => steps).toEqual(['started']);
    const closed = app.close();
    await sleep(600);
    work.open();
    await closed;
    expect(steps).toEqual(['started', 'handled', 'pool ended', 'pool ended']);
    expect(await status).toBe(200);
  });

  test('a delivery that is verified only after the app has closed does not run', async () => {
    const lookup = gate();
    const secret = vi.fn(() => lookup.opened.then(() => SECRET));
    const app = create().register(webhook({ ...options, secret, on }));
    const status = statusOf(app);
    await expect.poll(() => secret.mock.calls.length).toBe(1);
    await app.close();
    lookup.open();
    expect(await status).toBe(503);
  });
});

test.each([
  [{ handler() {} }, 'handler'],
  [{ method: 'PUT' }, 'method'],
  [{ url: '/other' }, 'url'],
  [{ bodyLimit: 100 }, 'maxBodyBytes'],
  [{ schema: { body: {} } }, 'schemas'],
])('routeOptions %o cannot work, and is refused', (routeOptions, named) => {
  expect(() => webhook({ ...options, on, routeOptions })).toThrow(named);
});
