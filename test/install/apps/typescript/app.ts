// Compiled by each TypeScript 5, in each module mode. `Exact` fails on `any`.
import { createServer } from 'node:http2';
import { enqueue } from '@hookonce/bullmq';
import type { WebhookEvent } from '@hookonce/core';
import { webhook as fetchWebhook } from '@hookonce/core/fetch';
import { webhook as nodeWebhook } from '@hookonce/core/node';
import { memoryInbox, signDelivery } from '@hookonce/core/testing';
import { dashboard } from '@hookonce/dashboard/fetch';
import { webhook } from '@hookonce/express';
import { webhook as fastifyWebhook } from '@hookonce/fastify';
import { webhook as koaWebhook } from '@hookonce/koa';
import { instrument } from '@hookonce/opentelemetry';
import { postgresInbox, postgresStore } from '@hookonce/postgres';
import { bbSign, signclad } from '@hookonce/providers';
import { esign } from '@hookonce/providers/esign';
import { redisStore } from '@hookonce/redis';
import { sqliteStore } from '@hookonce/sqlite';
import { Pool } from '@neondatabase/serverless';

type Exact<Given, Wanted> = 0 extends 1 & Given ? never : Wanted;
const text = <Given extends string>(value: Given & Exact<Given, string>): string => value;
const log = (event: WebhookEvent): string => event.key;

const signing = { provider: signclad(), secret: 'secret' };
const found = { id: 'acme', secret: 'secret' };

export const hook = webhook({
  provider: signclad(),
  on: {
    document_completed(event) {
      log(event);
      text(event.tenant);
      text(event.payload.data.object.id);
      // @ts-expect-error: there is no such field
      text(event.payload.missing);
    },
  },
  tenant: (req) => ({ ...found, id: text(req.hostname) }),
});

export const hooks = [signclad(), bbSign()].map((provider) =>
  koaWebhook({ provider, secret: 'secret', on: { '*': log } }),
);

export const plugin = fastifyWebhook({
  provider: signclad(),
  path: '/hooks/:account',
  tenant: ({ params }) => ({ ...found, id: text(params.account) }),
  on: esign({ 'document.completed': (change) => text(change.type) }),
});

export const route = fetchWebhook({ ...signing, inbox: memoryInbox(), namespace: 'a' });
export const pages = dashboard({
  inbox: memoryInbox(),
  authorize: (request) => (text(request.url) ? { role: 'viewer' } : undefined),
});
export const observe = () => instrument({ inbox: memoryInbox() });
export const serve = () => createServer(nodeWebhook({ ...signing, on: { '*': log } }));
export const send = (url: string) => fetch(url, { method: 'POST', ...signDelivery(signing) });
export const onNeon = (pool = new Pool()) => [
  postgresStore({ pool, oncePool: pool }),
  postgresInbox({ pool }),
];

console.log([hook, enqueue, redisStore, sqliteStore].map(({ name }) => name).join(' '));
