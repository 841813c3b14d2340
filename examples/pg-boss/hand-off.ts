import type { Handler, InboxContext, WebhookEvent } from '@hookonce/core';
import type { PoolClient } from 'pg';
import type { PgBoss } from 'pg-boss';

/**
 * An inbox handler that passes its event to pg-boss, which must be on the same database. The job
 * commits with the marker of `once`, so a crash or a retry cannot add it twice.
 */
export function handOff(
  boss: PgBoss,
  queue: string,
): Handler<WebhookEvent<string, unknown>, InboxContext<PoolClient>> {
  return (event, { once }) =>
    once(
      async (tx) => {
        const db = { executeSql: (text: string, values?: unknown[]) => tx.query(text, values) };
        // Only the key: the worker calls `inbox.get(key)`, so `erase` leaves no copy in a job.
        const jobId = await boss.send(queue, { key: event.key }, { db });
        if (jobId === null) throw new Error("The queue's policy refused the job.");
      },
      { step: queue },
    );
}
