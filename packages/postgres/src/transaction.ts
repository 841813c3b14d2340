import type { Pool, PoolClient } from 'pg';

const NO_TRANSACTION = '25P01';
const ABORTED_TRANSACTION = '25P02';

/** Resolves only if everything that `work` wrote is committed. */
export async function inTransaction<T>(
  pool: Pool,
  work: (client: PoolClient) => Promise<T>,
): Promise<T> {
  const client = await pool.connect();
  let broken = false;
  const markBroken = (): void => {
    broken = true;
  };
  // A pool does not listen to a client that it has lent, and an unheard error ends the process.
  client.on('error', markBroken);
  try {
    await client.query('BEGIN');
    const result = await work(client);
    await commit(client);
    return result;
  } catch (error) {
    await client.query('ROLLBACK').catch(markBroken);
    throw error;
  } finally {
    client.release(broken);
    client.off('error', markBroken);
  }
}

async function commit(client: PoolClient): Promise<void> {
  try {
    // COMMIT alone raises no error when the transaction is aborted or over. SAVEPOINT does.
    await client.query('SAVEPOINT hookonce; COMMIT');
  } catch (cause) {
    const { code } = cause as { code?: string };
    if (code !== ABORTED_TRANSACTION && code !== NO_TRANSACTION) throw cause;
    throw new Error(
      'Hookonce: the transaction of once() ended before its commit. The callback must let a ' +
        'failed query throw, or wrap it in a SAVEPOINT, and must not COMMIT or ROLLBACK.',
      { cause },
    );
  }
}
