import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { webhook as expressWebhook } from '@hookonce/express';
import { webhook as fastifyWebhook } from '@hookonce/fastify';
import { webhook as koaWebhook } from '@hookonce/koa';
import { stripe } from '@hookonce/providers';
import express from 'express';
import fastify from 'fastify';
import fastifyRawBody from 'fastify-raw-body';
import Koa from 'koa';
import getRawBody from 'raw-body';
import Stripe from 'stripe';
import { fullMemoryStore, SECRET } from './workload.ts';

export type Framework = keyof typeof SERVERS;
export type Mode = 'recipe' | 'dispatch' | 'attach';

let handled = 0;
const RECEIVED = { received: true };

function handle({ type }: { type: string }): void {
  if (type === 'invoice.paid') handled++;
}

function handleByRecipe(body: unknown, signature: unknown): void {
  handle(Stripe.webhooks.constructEvent(body as Buffer, signature as string, SECRET));
}

const optionsFor = (mode: Mode) => ({
  provider: stripe(),
  secret: SECRET,
  store: fullMemoryStore(),
  namespace: 'stripe',
  on: mode === 'dispatch' ? { 'invoice.paid': handle } : undefined,
});

const SERVERS = {
  Express(mode: Mode): Server {
    const app = express();
    if (mode === 'recipe') {
      app.post('/hook', express.raw({ type: 'application/json' }), (req, res) => {
        handleByRecipe(req.body, req.headers['stripe-signature']);
        res.json(RECEIVED);
      });
    } else {
      const hook = expressWebhook(optionsFor(mode));
      app.use('/hook', hook, (req, res) => {
        handle(hook.event(req));
        res.json(RECEIVED);
      });
    }
    return createServer(app);
  },

  Koa(mode: Mode): Server {
    const app = new Koa();
    if (mode === 'recipe') {
      app.use(async (ctx, next) => {
        if (ctx.path !== '/hook') return next();
        handleByRecipe(await getRawBody(ctx.req, { limit: '1mb' }), ctx.get('stripe-signature'));
        ctx.body = RECEIVED;
      });
    } else {
      const hook = koaWebhook({ ...optionsFor(mode), path: '/hook' });
      app.use(hook).use((ctx) => {
        handle(hook.event(ctx));
        ctx.body = RECEIVED;
      });
    }
    return createServer(app.callback());
  },

  async Fastify(mode: Mode): Promise<Server> {
    const app = fastify();
    if (mode === 'recipe') {
      await app.register(fastifyRawBody, { global: false, encoding: false, runFirst: true });
      app.post('/hook', { config: { rawBody: true } }, async (request) => {
        handleByRecipe(request.rawBody, request.headers['stripe-signature']);
        return RECEIVED;
      });
    } else {
      const hook = fastifyWebhook({
        ...optionsFor(mode),
        path: '/hook',
        handler:
          mode === 'attach'
            ? async (request): Promise<object> => {
                handle(hook.event(request));
                return RECEIVED;
              }
            : undefined,
      });
      app.register(hook);
    }
    await app.ready();
    return app.server;
  },
};

const [framework, mode] = process.argv.slice(2) as [Framework, Mode];
const server = await SERVERS[framework](mode);
await once(server.listen(0, '127.0.0.1'), 'listening');
process.send?.((server.address() as AddressInfo).port);
process.on('message', () => process.send?.(handled));
process.on('disconnect', () => process.exit());
