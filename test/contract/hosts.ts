import { getRequestListener } from '@hono/node-server';
import { webhook as fetchWebhook } from '@hookonce/core/fetch';
import { webhook as nodeWebhook } from '@hookonce/core/node';
import { webhook as expressWebhook } from '@hookonce/express';
import { webhook as fastifyWebhook } from '@hookonce/fastify';
import { webhook as koaWebhook } from '@hookonce/koa';
import { bbSign } from '@hookonce/providers';
import express5 from 'express';
import express4 from 'express4';
import fastify from 'fastify';
import fastify50 from 'fastify50';
import Koa3 from 'koa';
import Koa2 from 'koa2';
import { vi } from 'vitest';
import { SECRET } from '../support/client.ts';
import { listen } from '../support/listen.ts';

// Each builder mounts a hook at /hook. `before(req)` runs first, as another middleware would.
// `attached(event, delivery)` is the application in attach mode, and may return a status.

const onExpress = (express) => (options, before, attached) => {
  const hook = expressWebhook(options);
  const app = express().set('env', 'test');
  app.use((req, _res, next) => before(req).then(() => next()));
  app.use('/hook', hook, (req, res, next) => {
    attached(hook.event(req), hook.delivery(req)).then((code) => res.sendStatus(code ?? 200), next);
  });
  return { hook, app };
};

const onKoa = (Koa) => (options, before, attached) => {
  const hook = koaWebhook({ ...options, path: '/hook' });
  const app = Object.assign(new Koa(), { silent: true });
  app.use((ctx, next) => before(ctx.req).then(next));
  app.use(hook);
  app.use(async (ctx) => {
    ctx.status = (await attached(hook.event(ctx), hook.delivery(ctx))) ?? 200;
  });
  return { hook, app: app.callback() };
};

const onFastify = (create) => async (options, before, attached) => {
  const handler = async (request, reply) => {
    reply.code((await attached(hook.event(request), hook.delivery(request))) ?? 200);
  };
  const hook = fastifyWebhook({
    ...options,
    path: '/hook',
    ...(!options.on && !options.inbox && { handler }),
  });
  const app = create().addHook('onRequest', (request) => before(request.raw));
  await app.register(hook).ready();
  return { hook, app: app.server };
};

function onNode(options, before) {
  const hook = nodeWebhook(options);
  return { hook, app: (req, res) => before(req).then(() => hook(req, res)) };
}

function onFetch(options, before) {
  const hook = fetchWebhook(options);
  const fetch = (request) => before(request).then(() => hook(request));
  return { hook, app: getRequestListener(fetch, { overrideGlobalObjects: false }) };
}

const FRAMEWORKS = {
  'Express 4': onExpress(express4),
  'Express 5': onExpress(express5),
  'Koa 2': onKoa(Koa2),
  'Koa 3': onKoa(Koa3),
  'Fastify 5.0': onFastify(fastify50),
  'Fastify 5': onFastify(fastify),
};

function host(name, mode, build) {
  async function start({ handler = () => {}, before = () => {}, ...given } = {}) {
    const run = vi.fn(async (...args) => handler(...args));
    const errors = [];
    const results = [];
    const options = {
      provider: bbSign(),
      ...(!given.tenant && { secret: SECRET }),
      ...(mode === 'dispatch' && !given.inbox && { on: { '*': run } }),
      onError: (error) => errors.push(error),
      onResult: (result) => results.push(result),
      ...given,
    };
    const { hook, app } = await build(options, async (req) => void (await before(req)), run);
    const { server, origin } = await listen(app);
    return { url: `${origin}/hook`, server, hook, run, errors, results };
  }
  return { name: `${name}, ${mode}`, mode, start, hasNodeRequest: build !== onFetch };
}

export const HOSTS = [
  ...Object.entries(FRAMEWORKS).flatMap(([name, build]) => [
    host(name, 'attach', build),
    host(name, 'dispatch', build),
  ]),
  host('node:http', 'dispatch', onNode),
  host('fetch', 'dispatch', onFetch),
];
