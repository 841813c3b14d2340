import {
  bodyHmac,
  createReceiver,
  defineProvider,
  type JsonObject,
  type UnlistedType,
  type WebhookEvent,
} from '@hookonce/core';
import { webhook as fetchWebhook } from '@hookonce/core/fetch';
import { webhook } from '@hookonce/express';
import { webhook as fastifyWebhook } from '@hookonce/fastify';
import { webhook as koaWebhook } from '@hookonce/koa';
import { type BbSignSigner, bbSign, cecursign, signclad, suresign } from '@hookonce/providers';
import express, { type Request } from 'express';
import fastify from 'fastify';
import Koa from 'koa';
import * as v from 'valibot';
import { expectTypeOf, test } from 'vitest';
import { z } from 'zod';

declare const req: Request;
const secret = process.env.SECRET;
const scheme = bodyHmac({ header: 'X-Signature' });

test('the type narrows the payload, and unknown types keep `default` reachable', () => {
  const event = webhook({ provider: suresign(), secret }).event(req);
  switch (event.type) {
    case 'signer_completed':
      expectTypeOf(event.payload.signer_id).toEqualTypeOf<string>();
      break;
    default:
      expectTypeOf(event).toEqualTypeOf<WebhookEvent<UnlistedType>>();
      expectTypeOf(event.type).toExtend<string>();
  }
  expectTypeOf(event).toExtend<WebhookEvent<string, unknown>>();
});

test("each handler gets its own payload, and '*' an open event", () => {
  webhook({
    provider: bbSign(),
    secret,
    on: {
      'signer.signed': (event, { rawBody, signal }) => {
        expectTypeOf(event.payload.data.signer).toEqualTypeOf<BbSignSigner>();
        expectTypeOf([rawBody, signal] as const).toEqualTypeOf<readonly [Buffer, AbortSignal]>();
      },
      // @ts-expect-error: an envelope event has no signer
      'envelope.sent': (event) => event.payload.data.signer,
      '*': (event) => expectTypeOf(event).toEqualTypeOf<WebhookEvent>(),
    },
  });
  // @ts-expect-error: a misspelt type
  webhook({ provider: bbSign(), secret, on: { 'envelope.complete': () => {} } });
});

test('users add types to a preset', () => {
  const provider = signclad<{ document_expired: { reason: string } }>();
  const hook = webhook({
    provider,
    secret,
    on: { document_expired: ({ payload }) => expectTypeOf(payload.reason).toEqualTypeOf<string>() },
  });
  const event = hook.event(req);
  if (event.type === 'document_signed') {
    expectTypeOf(event.payload.event.sequence).toEqualTypeOf<number>();
  }
});

test('two providers in one app keep their own types', () => {
  const first = webhook({ provider: signclad(), secret });
  const second = webhook({ provider: cecursign(), secret });
  express()
    .use('/a', first, (request, res) => {
      // @ts-expect-error: this is CecurSign's type
      res.send(first.event(request).type === 'ENVELOPE_COMPLETED');
      expectTypeOf(request.webhook).toEqualTypeOf<WebhookEvent | undefined>();
    })
    .post('/b/:tenant', second, (request, res) => {
      res.send(second.event(request).type === 'ENVELOPE_COMPLETED');
    });
});

test("Koa's and Fastify's hooks are typed alike, and `tenant` gets the framework's request", () => {
  const koaHook = koaWebhook({ provider: bbSign(), tenant: (ctx) => ({ id: ctx.host, secret }) });
  new Koa().use(koaHook).use((ctx) => {
    const event = koaHook.event(ctx);
    if (event.type === 'signer.viewed') expectTypeOf(event.payload.data.signer.id).toBeString();
  });

  const plugin = fastifyWebhook({
    provider: bbSign(),
    path: '/hook',
    tenant: (request) => ({ id: request.hostname, secret }),
    handler: async (request, reply) => {
      const event = plugin.event(request);
      if (event.type === 'signer.viewed') expectTypeOf(event.payload.data.signer.id).toBeString();
      reply.code(204);
    },
  });
  fastify().register(plugin);

  // @ts-expect-error: this host has only dispatch mode
  fetchWebhook({ provider: bbSign(), secret });
});

test('a schema gives the payload its type, and other types keep theirs', () => {
  webhook({
    provider: bbSign(),
    secret,
    schemas: {
      'envelope.sent': z.object({ id: z.string().transform(Number) }),
      'envelope.new': v.object({ total: v.number() }),
    },
    on: {
      'envelope.sent': ({ payload }) => expectTypeOf(payload).toEqualTypeOf<{ id: number }>(),
      'envelope.new': ({ payload }) => expectTypeOf(payload).toEqualTypeOf<{ total: number }>(),
      'signer.signed': ({ payload }) => expectTypeOf(payload.data.signer.id).toBeString(),
    },
  });
});

test('a provider without an event map takes any type, with or without a schema', () => {
  const provider = defineProvider({ name: 'acme', scheme, id: 'id', type: 'type' });
  const hook = webhook({
    provider,
    secret,
    schemas: { paid: z.object({ total: z.number() }) },
    on: {
      paid: ({ payload }) => expectTypeOf(payload).toEqualTypeOf<{ total: number }>(),
      other: ({ payload }) => expectTypeOf(payload).toEqualTypeOf<JsonObject>(),
    },
  });
  const event = hook.event(req);
  if (event.type === 'paid') expectTypeOf(event.payload).toEqualTypeOf<{ total: number }>();
});

test('verify narrows on `ok`, and a custom event map flows through', async () => {
  type Events = { paid: { ref: string; kind: string } };
  const provider = defineProvider<Events>({ name: 'a', scheme, id: (p) => p.ref, type: 'kind' });
  const result = await createReceiver({ provider, secret }).verify({ headers: {}, body: '' });
  if (!result.ok) expectTypeOf(result.error.code).toExtend<string>();
  else if (result.event.type === 'paid') expectTypeOf(result.event.payload.ref).toBeString();
});
