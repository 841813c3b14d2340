// The dashboard under /admin/hooks in each host, behind that host's body parsers. Each app has a
// session of its own, which `authorize` finds on the host's request.
import { getRequestListener } from '@hono/node-server';
import { dashboard } from '@hookonce/dashboard';
import { dashboard as forFastify } from '@hookonce/dashboard/fastify';
import { dashboard as forFetch } from '@hookonce/dashboard/fetch';
import { dashboard as forKoa } from '@hookonce/dashboard/koa';
import { bodyParser } from '@koa/bodyparser';
import express from 'express';
import express4 from 'express4';
import Fastify from 'fastify';
import { Hono } from 'hono';
import Koa from 'koa';
import mount from 'koa-mount';
import Koa2 from 'koa2';

export const PREFIX = '/admin/hooks';
const user = { role: 'operator', name: 'support' };

const onExpress = (framework) => (inbox) =>
  framework()
    .use(framework.json(), framework.urlencoded({ extended: false }))
    .use((req, _res, next) => next(void Object.assign(req, { user })))
    .use('/:area/hooks', dashboard({ inbox, authorize: (req) => req.user }));

function onKoa(Framework, middleware) {
  const signIn = (ctx, next) => next(Object.assign(ctx.state, { user }));
  return new Framework().use(bodyParser()).use(signIn).use(middleware).callback();
}

async function onFastify(inbox, options, registration) {
  const app = Fastify().decorateRequest('user', null);
  app.addContentTypeParser(
    'application/x-www-form-urlencoded',
    { parseAs: 'string' },
    async (_, body) => body,
  );
  app.addHook('onRequest', async (request) => void Object.assign(request, { user }));
  await app.register(
    forFastify({ inbox, authorize: (request) => request.user, ...options }),
    registration,
  );
  await app.ready();
  return app.server;
}

const authorize = (ctx) => ctx.state.user;

export const HOSTS = {
  'Express 5': onExpress(express),
  'Express 4': onExpress(express4),
  'node:http': (inbox) =>
    dashboard({ inbox, prefix: PREFIX, authorize: (req) => req.socket && user }),
  'Koa 3': (inbox) => onKoa(Koa, forKoa({ inbox, authorize, prefix: `${PREFIX}/` })),
  'Koa 2 with koa-mount': (inbox) => onKoa(Koa2, mount(PREFIX, forKoa({ inbox, authorize }))),
  "Fastify, with the plugin's prefix": (inbox) => onFastify(inbox, {}, { prefix: '/:area/hooks' }),
  'Fastify, with the option': (inbox) => onFastify(inbox, { prefix: PREFIX }, {}),
  Hono(inbox) {
    const handler = forFetch({
      inbox,
      prefix: PREFIX,
      authorize: (request) => request.headers && user,
    });
    const app = new Hono().all(`${PREFIX}/*`, async (c) => {
      await c.req.parseBody();
      return handler(c.req.raw);
    });
    return getRequestListener(app.fetch, { overrideGlobalObjects: false });
  },
};
