import { once } from 'node:events';
import { webhook } from '@hookonce/koa';
import { bbSign } from '@hookonce/providers';
import { bodyParser } from '@koa/bodyparser';
import Router from '@koa/router';
import Koa3 from 'koa';
import Koa2 from 'koa2';
import { describe, expect, test, vi } from 'vitest';
import { begin, DUPLICATE, eventJson, post, SECRET, signed } from '../support/client.ts';
import { gate } from '../support/gate.ts';
import { listen } from '../support/listen.ts';

const options = { provider: bbSign(), secret: SECRET, onError() {} };
const delivery = () => signed(eventJson({ id: 'e1' }));

function echo(ctx) {
  ctx.body = { type: ctx.request.body?.type, id: ctx.state.webhook?.id };
}
const ECHOED = { status: 200, text: '{"type":"envelope.completed","id":"e1"}' };

function serve(Koa, ...middleware) {
  const app = Object.assign(new Koa(), { silent: true });
  for (const each of middleware) app.use(each);
  return listen(app.callback());
}

describe.each([
  ['Koa 2', Koa2],
  ['Koa 3', Koa3],
])('%s', (_, Koa) => {
  test.each([
    ['before the body parser', () => [webhook(options), bodyParser(), echo]],
    ['after the body parser', () => [bodyParser(), webhook(options), echo]],
    ['on a router', () => [new Router().post('/', webhook(options), echo).routes()]],
  ])('mounted %s, ctx.request.body is the payload', async (_, middleware) => {
    const { origin } = await serve(Koa, ...middleware());
    expect(await post(origin, delivery())).toMatchObject(ECHOED);
  });

  test('other paths pass through, but no spelling that a router would match', async () => {
    const router = new Router().post(['/hook', '/hooks'], echo);
    const { origin } = await serve(Koa, webhook({ ...options, path: '/hook' }), router.routes());
    const unsigned = async (path) => (await post(origin + path, { body: '{}' })).status;
    expect(await unsigned('/hooks')).toBe(200);
    for (const path of ['/hook', '/hook/', '/HOOK', '/hook?a=1']) {
      expect(await unsigned(path)).toBe(401);
    }
  });

  test('a path cannot be passed by percent-encoding it', async () => {
    const router = new Router().post('/hooks/:provider', echo);
    const hook = webhook({ ...options, path: '/hooks/sí' });
    const { origin } = await serve(Koa, hook, router.routes());
    expect((await post(`${origin}/hooks/%73%C3%AD`, { body: '{}' })).status).toBe(401);
    expect((await post(`${origin}/hooks/%E0`, { body: '{}' })).status).toBe(200);
    expect(await post(`${origin}/hooks/sí`, delivery())).toMatchObject(ECHOED);
  });

  test('a throw that an outer middleware turns into 200 is reported, and not recorded', async () => {
    const onError = vi.fn();
    const outer = (ctx, next) => next().catch(() => Object.assign(ctx, { body: 'sorry' }));
    const handler = vi.fn(echo).mockRejectedValueOnce(new Error('failed'));
    const { origin } = await serve(Koa, outer, webhook({ ...options, onError }), handler);
    expect(await post(origin, delivery())).toMatchObject({ status: 200, text: 'sorry' });
    expect(onError.mock.calls[0][0].message).toContain('will not retry');
    expect(await post(origin, delivery())).toMatchObject(ECHOED);
  });

  test('an outer middleware that fails after next() releases the claim', async () => {
    const commit = vi.fn().mockRejectedValueOnce(new Error('commit failed'));
    const outer = (_ctx, next) => next().then(commit);
    const { origin } = await serve(Koa, outer, webhook(options), echo);
    expect((await post(origin, delivery())).status).toBe(500);
    expect(await post(origin, delivery())).toMatchObject(ECHOED);
  });

  test.each([
    ['fails', () => Promise.reject(new Error('commit failed')), ECHOED],
    ['succeeds', () => {}, DUPLICATE],
  ])('an outer middleware that %s after a reset decides the claim', async (_, ending, retry) => {
    const work = gate();
    const commit = vi.fn().mockImplementationOnce(() => work.opened.then(ending));
    const onResult = vi.fn();
    const outer = (_ctx, next) => next().then(commit);
    const { origin, server } = await serve(Koa, outer, webhook({ ...options, onResult }), echo);

    const { req } = begin(origin, delivery());
    const [{ socket }] = await once(server, 'request');
    await expect.poll(() => commit.mock.calls.length).toBe(1);
    req.socket.resetAndDestroy();
    await new Promise((resolve) => socket.on('close', resolve));
    expect((await post(origin, delivery())).status).toBe(409);

    work.open();
    await expect.poll(() => onResult.mock.calls.length).toBe(2);
    expect(await post(origin, delivery())).toMatchObject(retry);
  });

  test("the handler's error reaches outer middleware and onError", async () => {
    const failure = new Error('failed');
    const [caught, onError] = [vi.fn(), vi.fn()];
    const outer = (_ctx, next) => next().catch(caught);
    const handler = () => Promise.reject(failure);
    const { origin } = await serve(Koa, outer, webhook({ ...options, onError }), handler);
    await post(origin, delivery());
    expect(caught).toHaveBeenCalledWith(failure);
    expect(onError.mock.calls[0][0].cause).toBe(failure);
  });
});

test.each(['/hooks/:tenant', '/hooks/*', '/hooks{/a}'])('the path %s throws', (path) => {
  expect(() => webhook({ ...options, path })).toThrow('use a router');
});

test('a handler that sets no status answers 404, which is explained once', async () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  const { origin } = await serve(Koa3, webhook(options), () => {});
  expect((await post(origin, delivery())).status).toBe(404);
  expect((await post(origin, delivery())).status).toBe(404);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('ctx.status'), expect.anything()]]);
});
