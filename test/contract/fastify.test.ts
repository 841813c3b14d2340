import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { signDelivery } from '@hookonce/core/testing';
import { webhook } from '@hookonce/fastify';
import { bbSign, signclad } from '@hookonce/providers';
import fastify from 'fastify';
import fastifyRawBody from 'fastify-raw-body';
import fastify50 from 'fastify50';
import { describe, expect, test, vi } from 'vitest';
import { begin, eventJson, post, SECRET, signed } from '../support/client.ts';
import { gate } from '../support/gate.ts';
import { listen } from '../support/listen.ts';

const options = { provider: bbSign(), secret: SECRET, path: '/hook', onError() {} };
const delivery = () => signed(eventJson({ id: 'e1' }));
const inject = (app, sent = delivery(), url = '/hook') =>
  app.inject({ method: 'POST', url, ...sent });
const echo = async (request) => ({ body: request.body, id: request.webhook?.id });

describe.each([
  ['Fastify 5.0', fastify50],
  ['Fastify 5', fastify],
])('%s', (_, create) => {
  test('sibling routes, before and after, keep their parser and get no event', async () => {
    const app = create()
      .post('/before', echo)
      .register(webhook({ ...options, handler: echo }))
      .register(async (scope) => void scope.post('/after', echo));
    const body = JSON.parse(delivery().body);
    expect((await inject(app)).json()).toEqual({ body, id: 'e1' });
    expect((await inject(app, delivery(), '/before')).json()).toEqual({ body });
    expect((await inject(app, delivery(), '/after')).json()).toEqual({ body });
  });

  test('two providers share an app, under a prefix and with route parameters', async () => {
    const tenant = (request) => ({ id: request.params.id, secret: SECRET });
    const provider = signclad();
    const app = create()
      .register(webhook({ ...options, handler: echo }))
      .register(webhook({ provider, tenant, path: '/:id', handler: (r) => r.webhook.tenant }), {
        prefix: '/signclad',
      });
    expect((await inject(app)).statusCode).toBe(200);
    const response = await inject(app, signDelivery({ provider, secret: SECRET }), '/signclad/t1');
    expect(response.body).toBe('t1');
  });

  test('behind a slow onSend hook, a refused delivery never runs', async () => {
    const handler = vi.fn(echo);
    const app = create().addHook('onSend', () => sleep(20).then(() => undefined));
    app.register(webhook({ ...options, handler }));
    expect((await inject(app, { ...delivery(), body: '{}' })).statusCode).toBe(401);
    expect(handler).not.toHaveBeenCalled();
    await inject(app);
    expect((await inject(app)).json()).toEqual({ status: 'duplicate' });
    expect(handler).toHaveBeenCalledOnce();
  });

  test('an onSend hook that fails releases the claim', async () => {
    const onSend = vi.fn(async () => {}).mockRejectedValueOnce(new Error('failed'));
    const app = create().addHook('onSend', () => onSend());
    app.register(webhook({ ...options, handler: echo }));
    expect((await inject(app)).statusCode).toBe(500);
    expect((await inject(app)).json()).toMatchObject({ id: 'e1' });
  });

  test('a hijacked reply, which skips onSend, finishes the event', async () => {
    const handler = (_request, reply) => void reply.hijack().raw.writeHead(202).end();
    const app = create().register(webhook({ ...options, handler }));
    expect((await inject(app)).statusCode).toBe(202);
    expect((await inject(app)).json()).toEqual({ status: 'duplicate' });
  });

  test("the handler's error reaches the app's error handler and onError", async () => {
    const failure = new Error('failed');
    const onError = vi.fn();
    const app = create().setErrorHandler((_error, _request, reply) => reply.code(502).send());
    app.register(webhook({ ...options, onError, handler: () => Promise.reject(failure) }));
    expect((await inject(app)).statusCode).toBe(502);
    await expect.poll(() => onError.mock.calls[0]?.[0].cause).toBe(failure);
  });

  test('a throw that the error handler turns into 200 is reported, and not recorded', async () => {
    const onError = vi.fn();
    const handler = vi.fn(echo).mockRejectedValueOnce(new Error('failed'));
    const app = create().setErrorHandler((_error, _request, reply) => reply.code(200).send());
    app.register(webhook({ ...options, onError, handler }));
    await inject(app);
    await expect.poll(() => onError.mock.calls[0]?.[0].message).toContain('will not retry');
    expect((await inject(app)).json()).toMatchObject({ id: 'e1' });
  });

  test('the body is read from the stream that a preParsing hook returns', async () => {
    const app = create().addHook('preParsing', async (_request, _reply, payload) => {
      const copy = payload.pipe(new PassThrough());
      await sleep(5);
      return copy;
    });
    app.register(webhook({ ...options, handler: echo }));
    expect((await inject(app)).json()).toMatchObject({ id: 'e1' });
  });

  test('a hang-up does not finish the event of a handler that will reply later', async () => {
    const work = gate();
    const handler = vi.fn(echo).mockImplementationOnce(async (_request, reply) => {
      void work.opened.then(() => reply.code(500).send());
      return reply;
    });
    const app = create().register(webhook({ ...options, handler }));
    await app.ready();
    const { origin } = await listen(app.server);
    const { req } = begin(`${origin}/hook`, delivery());
    const [{ socket }] = await once(app.server, 'request');
    await expect.poll(() => handler.mock.calls.length).toBe(1);
    req.destroy();
    await once(socket, 'close');

    expect((await post(`${origin}/hook`, delivery())).status).toBe(409);
    work.open();
    await post(`${origin}/hook`, delivery());
    expect(handler).toHaveBeenCalledTimes(2);
  });

  test('closing the app waits for a running delivery', async () => {
    const steps = [];
    const handler = () => {
      steps.push('started');
      return sleep(50).then(() => steps.push('handled'));
    };
    const app = create().register(webhook({ ...options, on: { '*': handler } }));
    const response = inject(app).then(({ statusCode }) => statusCode);
    await expect.poll(() => steps[0], { interval: 1 }).toBe('started');
    await app.close();
    expect(steps).toEqual(['started', 'handled']);
    expect(await response).toBe(200);
  });
});

test('it works beside a global fastify-raw-body', async () => {
  const app = fastify();
  await app.register(fastifyRawBody, { encoding: false, runFirst: true });
  await app.register(webhook({ ...options, handler: echo })).ready();
  const { origin } = await listen(app.server);
  expect((await post(`${origin}/hook`, delivery())).status).toBe(200);
});

test('it needs a path, and one of handler and on', () => {
  const on = { '*': echo };
  expect(() => webhook({ ...options, path: undefined, on })).toThrow('`path`');
  expect(() => webhook(options)).toThrow('either `handler`');
  expect(() => webhook({ ...options, on, handler: echo })).toThrow('either `handler`');
});
