import type { PostgresStore } from '@hookonce/postgres';
import { CompiledQuery, type Kysely } from 'kysely';

interface Tables {
  accounts: { id: string; credits: number };
}

/** Takes one credit for an event, however often it comes. Resolves to whether this call took it. */
export function spendCredit(
  db: Kysely<Tables>,
  store: PostgresStore,
  event: { key: string },
  accountId: string,
): Promise<boolean> {
  return db.transaction().execute(async (tx) => {
    const isFirst = await store.markOnce(event, (statement, params) =>
      tx.executeQuery(CompiledQuery.raw(statement, params)),
    );
    if (!isFirst) return false;
    await tx
      .updateTable('accounts')
      .set((column) => ({ credits: column('credits', '-', 1) }))
      .where('id', '=', accountId)
      .execute();
    return true;
  });
}
