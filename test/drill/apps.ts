import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Store, WebhookEvent } from '@hookonce/core';
import { postgresStore } from '@hookonce/postgres';
import { redisStore } from '@hookonce/redis';
import { sqliteStore } from '@hookonce/sqlite';
import { type Assignment, type Pass, QUEUE_NAME, type StoreScenario } from './protocol.ts';

type Event = WebhookEvent<string, unknown>;

interface App {
  store: Store | false;
  handle(event: Event): Promise<unknown>;
}

const ignore = (): void => {};
const retryStrategy = (): number => 50;

export async function prepare(pass: Pass): Promise<void> {
  await sleep(5);
  pass('before the write');
}

// Drivers load on demand, because every death costs a start-up.
async function connectRedis(url: string) {
  const { Redis } = await import('ioredis');
  return new Redis(url, { retryStrategy }).on('error', ignore);
}

export async function postgresOptions(connectionString: string) {
  const { Pool } = await import('pg');
  const newPool = () => new Pool({ connectionString, max: 4 }).on('error', ignore);
  return { pool: newPool(), oncePool: newPool(), onceTimeoutMs: 1_000 };
}

async function appendToLedger({ ledgerFile }: Assignment, pass: Pass, id: string): Promise<void> {
  await prepare(pass);
  appendFileSync(ledgerFile, `${id}\n`);
  pass('after the write');
}

/** The application that a receiver runs in each scenario. */
export const APPS: Record<StoreScenario, (assignment: Assignment, pass: Pass) => Promise<App>> = {
  async sqlite({ ledgerFile }, pass) {
    const store = sqliteStore({ path: ledgerFile });
    return {
      store,
      async handle(event) {
        await prepare(pass);
        store.once(event, (tx) => {
          tx.prepare('INSERT INTO effects VALUES (?)').run(event.id);
          pass('after the write');
        });
      },
    };
  },

  async postgres({ postgresUrl }, pass) {
    const store = postgresStore(await postgresOptions(postgresUrl));
    return {
      store,
      async handle(event) {
        await prepare(pass);
        await store.once(event, async (tx) => {
          await tx.query('INSERT INTO effects VALUES ($1)', [event.id]);
          pass('after the write');
        });
      },
    };
  },

  async redis(assignment, pass) {
    return {
      store: redisStore({ client: await connectRedis(assignment.redisUrl) }),
      handle: (event) => appendToLedger(assignment, pass, event.id),
    };
  },

  async queue({ redisUrl }, pass) {
    const { Queue } = await import('bullmq');
    const { enqueue } = await import('@hookonce/bullmq');
    const client = await connectRedis(redisUrl);
    const queue = new Queue(QUEUE_NAME, {
      connection: client,
      defaultJobOptions: { backoff: { type: 'exponential', delay: 50 } },
    });
    const handOff = enqueue(queue.on('error', ignore));
    return {
      store: redisStore({ client }),
      async handle(event) {
        await prepare(pass);
        await handOff(event);
        pass('after the write');
      },
    };
  },

  // The usual recipe, and the control of the drill: mark the id as seen, then do the work.
  async naive(assignment, pass) {
    const client = await connectRedis(assignment.redisUrl);
    return {
      store: false,
      async handle({ id }) {
        if (await client.set(id, 'seen', 'NX')) await appendToLedger(assignment, pass, id);
      },
    };
  },
};

export async function startWorker(assignment: Assignment, pass: Pass): Promise<void> {
  const { Worker } = await import('bullmq');
  const { processEvents } = await import('@hookonce/bullmq');
  const { handle } = await APPS.postgres(assignment, pass);
  const on = { '*': (event: Event) => handle(event).then(() => pass('before the record')) };
  const worker = new Worker(QUEUE_NAME, processEvents({ on }), {
    connection: { url: assignment.redisUrl, retryStrategy, socketTimeout: 3_000 },
    drainDelay: 1,
    concurrency: 8,
    lockDuration: 1_000,
    stalledInterval: 500,
    maxStalledCount: 10,
    runRetryDelay: 100,
  });
  await worker.on('error', ignore).waitUntilReady();
}
