import { processEvents } from '@hookonce/bullmq';
import type { WebhookEvent } from '@hookonce/core';
import { postgresStore } from '@hookonce/postgres';
import { type SigncladPayload, signclad } from '@hookonce/providers';
import { Worker } from 'bullmq';
import type { Pool, PoolClient } from 'pg';
import { connectPostgres, logError, onShutdown, QUEUE_NAME, setting } from './service.ts';

const pool = connectPostgres();
const store = postgresStore({ pool });

// Events come in any order, so an older one must not overwrite a newer. That also makes this
// write safe to repeat.
function saveStatus(db: Pool | PoolClient, event: WebhookEvent<string, SigncladPayload>) {
  const { id, status } = event.payload.data.object;
  return db.query(
    `INSERT INTO documents (tenant, id, status, sequence) VALUES ($1, $2, $3, $4)
     ON CONFLICT (tenant, id) DO UPDATE SET status = $3, sequence = $4
     WHERE documents.sequence < $4`,
    [event.tenant, id, status, event.sequence],
  );
}

const processor = processEvents({
  provider: signclad(),
  on: {
    document_signed: (event) => saveStatus(pool, event),
    document_declined: (event) => saveStatus(pool, event),
    // Counting is not safe to repeat, so it goes in `once`.
    document_completed: (event) =>
      store.once(event, async (tx) => {
        await saveStatus(tx, event);
        await tx.query(
          'UPDATE tenants SET completed_documents = completed_documents + 1 WHERE id = $1',
          [event.tenant],
        );
      }),
    // This application has no use for other types. Without this line they would fail and be kept.
    '*': () => {},
  },
});

const worker = new Worker(QUEUE_NAME, processor, {
  connection: { url: setting('REDIS_URL') },
  concurrency: 8,
  // By default a job fails for good the second time that its worker dies.
  maxStalledCount: 10,
});
worker.on('error', logError);
worker.on('failed', (job, error) => console.error(`Job ${job?.id} failed: ${error.message}`));
worker.once('ready', () => console.log('Waiting for jobs'));

onShutdown(async () => {
  await worker.close();
  await pool.end();
});
