import { enqueue, processEvents } from '@hookonce/bullmq';
import { webhook } from '@hookonce/express';
import { signclad } from '@hookonce/providers';
import { redisStore } from '@hookonce/redis';
import { Queue, Worker } from 'bullmq';
import express from 'express';
import { Redis } from 'ioredis';

interface Settings {
  redisUrl: string;
  queueName: string;
  secret: string;
  markSigned(documentId: string): unknown;
}

/** Answers once BullMQ has the event. The worker could as well run in another process. */
export function createApp({ redisUrl, queueName, secret, markSigned }: Settings) {
  const provider = signclad();
  const redis = new Redis(redisUrl).on('error', console.error);
  const queue = new Queue(queueName, { connection: redis }).on('error', console.error);
  const hook = webhook({
    provider,
    secret,
    store: redisStore({ client: redis }),
    namespace: queueName,
    on: { document_completed: enqueue(queue) },
  });

  const processor = processEvents({
    provider,
    on: { document_completed: (event) => markSigned(event.payload.data.object.id) },
  });
  const worker = new Worker(queueName, processor, {
    connection: { url: redisUrl, socketTimeout: 30_000 },
    // By default a job fails for good the second time that its worker dies.
    maxStalledCount: 10,
  }).on('error', console.error);

  return {
    app: express().use('/hooks/signclad', hook),
    // Deliveries that are running need the store and the queue, so those close last.
    async close(): Promise<void> {
      await Promise.all([hook.close(), worker.close()]);
      await queue.close();
      await redis.quit();
    },
  };
}
