import type { Provider } from '@hookonce/core';
import { postgresInbox } from '@hookonce/postgres';
import { bbSign, docusign, pandadoc, signclad } from '@hookonce/providers';
import pg from 'pg';

/** Each has a namespace of its own name. */
export const PROVIDERS: Provider<object>[] = [signclad(), bbSign(), docusign(), pandadoc()];

const connectionString = process.env.DATABASE_URL;
if (!connectionString) throw new Error('Set DATABASE_URL.');

// The time limits are for this app's own queries. The inbox has its own.
export const pool = new pg.Pool({
  connectionString,
  connectionTimeoutMillis: 5_000,
  query_timeout: 30_000,
});
pool.on('error', (error) => console.error(error.message));

export const inbox = postgresInbox({ pool });

const GRACE_MS = 25_000;

/** On a signal, calls `stop` and then closes the pool, which the running work needs until then. */
export function onShutdown(stop: () => Promise<unknown>): void {
  const signalled = new Promise((resolve) =>
    process.once('SIGTERM', resolve).once('SIGINT', resolve),
  );
  void signalled.then(async () => {
    // Leaving early loses nothing: the sender, or another worker, retries what was cut off.
    setTimeout(() => process.exit(1), GRACE_MS).unref();
    await stop();
    await pool.end();
  });
}
