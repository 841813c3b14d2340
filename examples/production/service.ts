import pg from 'pg';

export const QUEUE_NAME = process.env.QUEUE_NAME ?? 'signclad';

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set ${name}.`);
  return value;
}

/** Clients reconnect by themselves, but an `error` event that nobody hears ends the process. */
export function logError(error: Error): void {
  console.error(error.message);
}

export function connectPostgres(): pg.Pool {
  const connectionString = setting('DATABASE_URL');
  return new pg.Pool({ connectionString, connectionTimeoutMillis: 5_000 }).on('error', logError);
}

const GRACE_MS = 25_000;

export function onShutdown(stop: () => Promise<void>): void {
  const signalled = new Promise((resolve) =>
    process.once('SIGTERM', resolve).once('SIGINT', resolve),
  );
  void signalled.then(() => {
    // Leaving early loses nothing: the sender or the queue retries what was cut off.
    setTimeout(() => process.exit(1), GRACE_MS).unref();
    return stop();
  });
}
