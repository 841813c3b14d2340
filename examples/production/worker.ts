import type { InboxContext, WebhookEvent } from '@hookonce/core';
import { type SigncladPayload, signclad } from '@hookonce/providers';
import type { PoolClient } from 'pg';
import { inbox, NAMESPACE, onShutdown, pool } from './service.ts';

// Events arrive in any order. Those of one document never run at once, so this check cannot race.
async function saveStatus(
  event: WebhookEvent<string, SigncladPayload>,
  { isSuperseded }: InboxContext<PoolClient>,
): Promise<void> {
  if (await isSuperseded()) return;
  const { id, status } = event.payload.data.object;
  await pool.query(
    `INSERT INTO documents (tenant, id, status) VALUES ($1, $2, $3)
     ON CONFLICT (tenant, id) DO UPDATE SET status = $3`,
    [event.tenant, id, status],
  );
}

// Other types are kept as `ignored`, and can be replayed once they have a handler.
const worker = inbox.work({
  namespace: NAMESPACE,
  provider: signclad(),
  on: {
    document_signed: saveStatus,
    document_declined: saveStatus,
    async document_completed(event, context) {
      await saveStatus(event, context);
      // Counting is not safe to repeat, so it goes in `once`.
      await context.once((tx) =>
        tx.query('UPDATE tenants SET completed_documents = completed_documents + 1 WHERE id = $1', [
          event.tenant,
        ]),
      );
    },
  },
});

onShutdown(() => worker.close());
console.log('Waiting for events');
