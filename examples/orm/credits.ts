import type { PostgresStore } from '@hookonce/postgres';
import { eq, sql } from 'drizzle-orm';
import type { NodePgDatabase } from 'drizzle-orm/node-postgres';
import { integer, pgTable, text } from 'drizzle-orm/pg-core';

export const accounts = pgTable('accounts', {
  id: text().primaryKey(),
  credits: integer().notNull(),
});

/** Drizzle takes no text with parameters, so this binds each `$n` in its own way. */
function toDrizzle(statement: string, params: string[]) {
  const parts = statement.split(/\$(\d+)/);
  return sql.join(parts.map((part, n) => (n % 2 ? sql.param(params[+part - 1]) : sql.raw(part))));
}

/** Takes one credit for an event, however often it comes. Resolves to whether this call took it. */
export function spendCredit(
  db: NodePgDatabase,
  store: PostgresStore,
  event: { key: string },
  accountId: string,
): Promise<boolean> {
  return db.transaction(async (tx) => {
    const isFirst = await store.markOnce(event, (statement, params) =>
      tx.execute(toDrizzle(statement, params)),
    );
    if (!isFirst) return false;
    await tx
      .update(accounts)
      .set({ credits: sql`${accounts.credits} - 1` })
      .where(eq(accounts.id, accountId));
    return true;
  });
}
