// What an app writes around its hook. test/install compiles such code with TypeScript 5 too.
import { createServer } from 'node:http';
import { createServer as createHttp2Server } from 'node:http2';
import { processEvents } from '@hookonce/bullmq';
import {
  createReceiver,
  type EventOf,
  type Provider,
  type StandardSchema,
  type WebhookEvent,
} from '@hookonce/core';
import { webhook as fetchWebhook } from '@hookonce/core/fetch';
import { webhook as nodeWebhook } from '@hookonce/core/node';
import { memoryInbox } from '@hookonce/core/testing';
import { type ExpressWebhook, type WebhookOptions, webhook } from '@hookonce/express';
import { webhook as fastifyWebhook } from '@hookonce/fastify';
import { webhook as koaWebhook } from '@hookonce/koa';
import { bbSign, type SigncladEvents, signclad, stripe } from '@hookonce/providers';
import type { Request as ExpressRequest } from 'express';
import type { FastifyRequest } from 'fastify';
import type Stripe from 'stripe';
import { expectTypeOf, test } from 'vitest';

declare const req: ExpressRequest;
declare const isShared: boolean;
declare function log(event: WebhookEvent): void;
const [provider, secret] = [signclad(), process.env.SECRET];
const found = { id: 'acme', secret };

test('a typed event is a WebhookEvent', () => {
  log(webhook({ provider, secret, on: { document_signed: (event) => log(event) } }).event(req));
  webhook({ provider, secret, on: { document_signed: log } });
  webhook({ provider: stripe<Stripe.Event>(), secret, on: { 'invoice.paid': log } });
  expectTypeOf<EventOf<SigncladEvents>>().toExtend<WebhookEvent>();
});

test("a schema's output keeps its class", () => {
  class Contract {
    readonly #id = '';
    id = () => this.#id;
  }
  webhook({
    provider,
    secret,
    schemas: { signed: {} as StandardSchema<Contract> },
    on: { signed: ({ payload }) => expectTypeOf(payload).toEqualTypeOf<Contract>() },
  });
});

test('a provider out of a mixed list has no listed types', () => {
  for (const each of [signclad(), bbSign()]) {
    const options = { provider: each, secret, on: { '*': log } };
    expectTypeOf(webhook(options).event(req)).toEqualTypeOf<WebhookEvent>();
    koaWebhook(options);
    fastifyWebhook({ ...options, path: `/${each.name}` });
    nodeWebhook(options);
    fetchWebhook(options);
    createReceiver(options);
    memoryInbox().work({ namespace: 'a', provider: each, on: { '*': (event) => log(event) } });
    processEvents({ provider: each, on: { '*': (event) => log(event) } });
  }
});

test('with `tenant`, every event has one', () => {
  const hook = webhook({
    provider,
    on: {
      document_signed: (event) => expectTypeOf(event.tenant).toEqualTypeOf<string>(),
      '*': (event) => expectTypeOf(event.tenant).toEqualTypeOf<string>(),
    },
    tenant: (request) => ({ id: request.hostname, secret }),
  });
  expectTypeOf(hook.event(req).tenant).toEqualTypeOf<string>();
  expectTypeOf(hook).toExtend<ExpressWebhook<SigncladEvents>>();

  const on = { '*': (event: { tenant: string }) => event.tenant };
  koaWebhook({ provider, tenant: (ctx) => ctx.state.tenant, on });
  fastifyWebhook({ provider, path: '/', tenant: async (_request) => found, on });
  nodeWebhook({ provider, tenant: (_request) => found, on });
  fetchWebhook({ provider, tenant: (_request) => found, on });
  createReceiver({ provider, tenant: (_request) => found }).handle({ headers: {}, body: '' }, on);
});

test('where `tenant` may be missing, so may the tenant', () => {
  const tenant = isShared ? () => found : undefined;
  const given: WebhookOptions = { provider, secret };
  type Maybe = string | undefined;
  expectTypeOf(webhook({ provider, secret }).event(req).tenant).toEqualTypeOf<Maybe>();
  expectTypeOf(webhook({ provider, secret, tenant }).event(req).tenant).toEqualTypeOf<Maybe>();
  expectTypeOf(webhook(given).event(req).tenant).toEqualTypeOf<Maybe>();
  const spread = { provider, ...(isShared ? { tenant: () => found } : { secret }) };
  expectTypeOf(webhook(spread).event(req).tenant).toEqualTypeOf<Maybe>();
  // @ts-expect-error: a misspelt option
  webhook({ provider, secret, tenants: () => found });
});

test("Fastify's `tenant` knows the path's parameters, and takes what it took before", () => {
  const options = { provider, on: { '*': log } };
  fastifyWebhook({
    ...options,
    path: '/hooks/:account/:from-:id(^\\d+)/:last?',
    routeOptions: { config: { isPublic: true }, logLevel: 'warn' },
    tenant({ params }) {
      expectTypeOf([params.account, params.from, params.id]).toEqualTypeOf<string[]>();
      expectTypeOf(params.last).toEqualTypeOf<string | undefined>();
      return found;
    },
  });
  interface Params {
    account: string;
  }
  const path = '/:account';
  fastifyWebhook({
    ...options,
    path: '/',
    tenant: (r) => ({ id: (r.params as Params).account, secret }),
  });
  fastifyWebhook({
    ...options,
    path,
    tenant: (r) => ({ id: (r.params as Params).account, secret }),
  });
  fastifyWebhook({ ...options, path, tenant: (_request: FastifyRequest) => found });
});

test("a Request host's `tenant` gets the route's parameters", () => {
  const hook = fetchWebhook({
    provider,
    tenant: (_request, { params }) => (params.account ? { id: params.account, secret } : null),
    on: { document_signed: (event) => expectTypeOf(event.payload.event.sequence).toBeNumber() },
  });
  hook(new Request(''), { params: Promise.resolve({ account: 'acme' }) });
  expectTypeOf(hook).toExtend<(request: Request, env: { KV: number }, ctx: object) => unknown>();
});

test('the Node listener fits both kinds of server', () => {
  const hook = nodeWebhook({ provider, secret, on: { '*': log } });
  createServer(hook);
  createHttp2Server(hook);
});

test("an app's own generic wrapper compiles", () => {
  function hookFor<Events extends object>(own: Provider<Events>, on: WebhookOptions<Events>['on']) {
    const options: WebhookOptions<Events> = { provider: own, secret, on };
    const hooks: ExpressWebhook<Events>[] = [
      webhook(options),
      webhook({ provider: own, secret, on }),
    ];
    return hooks;
  }
  hookFor(provider, { document_signed: (event) => event.payload.event.sequence });
  webhook<SigncladEvents>({ provider, secret, on: { document_signed: log } });
});
