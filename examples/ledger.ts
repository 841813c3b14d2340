import { appendFile } from 'node:fs/promises';
import type { WebhookEvent } from '@hookonce/core';

/** Stands in for your database: one line in a file for each signed document. */
export async function markSigned({ key, subject }: WebhookEvent<string, unknown>): Promise<void> {
  const line = JSON.stringify({ key, document: subject });
  await appendFile(process.env.LEDGER_FILE ?? 'signed.ndjson', `${line}\n`);
}
