import { enqueue } from '@hookonce/bullmq';
import { forward } from '@hookonce/core';
import { webhook as fetchWebhook } from '@hookonce/core/fetch';
import { webhook as nodeWebhook } from '@hookonce/core/node';
import { memoryInbox, signDelivery } from '@hookonce/core/testing';
import { dashboard } from '@hookonce/dashboard';
import { dashboard as fastifyDashboard } from '@hookonce/dashboard/fastify';
import { dashboard as fetchDashboard } from '@hookonce/dashboard/fetch';
import { dashboard as koaDashboard } from '@hookonce/dashboard/koa';
import { webhook } from '@hookonce/express';
import { webhook as fastifyWebhook } from '@hookonce/fastify';
import { webhook as koaWebhook } from '@hookonce/koa';
import { instrument } from '@hookonce/opentelemetry';
import { postgresStore } from '@hookonce/postgres';
import { signclad } from '@hookonce/providers';
import { redisStore } from '@hookonce/redis';
import { sqliteStore } from '@hookonce/sqlite';
import { bodyParser } from '@koa/bodyparser';
import { Queue } from 'bullmq';
import express from 'express';
import fastify from 'fastify';
import fastifyRawBody from 'fastify-raw-body';
import { Redis } from 'ioredis';
import Koa from 'koa';
import pg from 'pg';

const signing = { provider: signclad(), secret: process.env.SECRET };
const options = { ...signing, namespace: 'a', on: { '*': enqueue(new Queue('a')) } };

// Beside other parsers, whose types declare `body` and `rawBody`.
export const koa = new Koa()
  .use(bodyParser())
  .use(koaWebhook({ ...options, store: redisStore({ client: new Redis() }) }));
export const app = fastify()
  .register(fastifyRawBody)
  .register(
    fastifyWebhook({ ...options, path: '/', store: postgresStore({ pool: new pg.Pool() }) }),
  );
export const hosts = [fetchWebhook(options), nodeWebhook(options), signDelivery(signing)];

export const hook = webhook({ ...signing, namespace: 'a', store: sqliteStore({ path: 'a.db' }) });
express().use(express.json(), hook, (req, res) => {
  const event = hook.event(req);
  // @ts-expect-error: the payload is not narrowed yet
  res.send(event.payload.data.object.id);
  if (event.type === 'document_completed') res.send(event.payload.data.object.id.toUpperCase());
});

const pages = { inbox: memoryInbox(), authorize: () => ({ role: 'viewer' as const }) };
instrument({ inbox: pages.inbox }).close();
express().use('/admin', dashboard(pages));
koa.use(koaDashboard(pages));
app.register(fastifyDashboard(pages));
export const GET = fetchDashboard(pages);

export const on = { '*': forward('http://127.0.0.1/hooks', { secret: Buffer.alloc(32) }) };
