import type { PostgresStore } from '@hookonce/postgres';
import type { Knex } from 'knex';

/** Knex wants `?` where PostgreSQL has `$1`, and one value for each. */
function runIn(tx: Knex.Transaction, statement: string, params: string[]) {
  const values = [...statement.matchAll(/\$(\d+)/g)].map(([, n]) => params[Number(n) - 1]);
  return tx.raw(statement.replace(/\$\d+/g, '?'), values);
}

/** Takes one credit for an event, however often it comes. Resolves to whether this call took it. */
export function spendCredit(
  db: Knex,
  store: PostgresStore,
  event: { key: string },
  accountId: string,
): Promise<boolean> {
  return db.transaction(async (tx) => {
    const isFirst = await store.markOnce(event, (statement, params) =>
      runIn(tx, statement, params),
    );
    if (!isFirst) return false;
    await tx('accounts').where({ id: accountId }).decrement('credits', 1);
    return true;
  });
}
