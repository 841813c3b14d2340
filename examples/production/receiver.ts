import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { enqueue } from '@hookonce/bullmq';
import { webhook } from '@hookonce/express';
import { signclad } from '@hookonce/providers';
import { redisStore } from '@hookonce/redis';
import { Queue } from 'bullmq';
import express from 'express';
import { Redis } from 'ioredis';
import { connectPostgres, logError, onShutdown, QUEUE_NAME, setting } from './service.ts';

const pool = connectPostgres();
const redis = new Redis(setting('REDIS_URL')).on('error', logError);
const queue = new Queue(QUEUE_NAME, { connection: redis }).on('error', logError);

const hook = webhook({
  provider: signclad(),
  async tenant(req) {
    // Nothing is verified yet, so the path may hold anything.
    const id = String(req.params.tenant);
    if (!/^[\w-]{1,64}$/.test(id)) return undefined;
    const { rows } = await pool.query('SELECT secrets FROM tenants WHERE id = $1', [id]);
    return rows[0] && { id, secret: rows[0].secrets };
  },
  store: redisStore({ client: redis }),
  namespace: QUEUE_NAME,
  on: { '*': enqueue(queue) },
});

const app = express();
app.post('/hooks/signclad/:tenant', hook);

const server = app.listen(Number(process.env.PORT ?? 3000), process.env.HOST ?? '127.0.0.1', () => {
  console.log(`Listening on port ${(server.address() as AddressInfo).port}`);
});

// Deliveries that are running need the store and the queue, so those close last.
onShutdown(async () => {
  await Promise.all([hook.close(), promisify(server.close).call(server)]);
  await queue.close();
  await Promise.all([redis.quit(), pool.end()]);
});
