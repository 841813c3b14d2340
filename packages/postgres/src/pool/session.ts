// Our statements count on READ COMMITTED, and on a commit that is on the disk when it is answered.
// A session's defaults are the app's, and behind a pooler they cannot be changed for us alone.
import type { PoolClient } from 'pg';
import { type Loan, MAX_TIMEOUT_MS } from './loan.ts';

interface SessionDefaults {
  isReadCommitted: boolean;
  isSynced: boolean;
}

const READ_DEFAULTS = `SELECT current_setting('synchronous_commit') <> 'off' AS "isSynced",
  current_setting('default_transaction_isolation') = 'read committed' AS "isReadCommitted"`;

const known = new WeakMap<PoolClient, SessionDefaults>();

/** Asks each connection once. */
export async function defaultsOf(loan: Loan): Promise<SessionDefaults> {
  const defaults = known.get(loan.client) ?? (await loan.query(READ_DEFAULTS)).rows[0];
  known.set(loan.client, defaults as SessionDefaults);
  return defaults as SessionDefaults;
}

export const forgetDefaults = (loan: Loan): boolean => known.delete(loan.client);

/** The server has the time limit too, for when this process or its network is gone. */
export function beginStatement({ isSynced }: SessionDefaults, timeoutMs: number): string {
  const hasLimit = timeoutMs <= MAX_TIMEOUT_MS;
  const idleMs = Math.min(Math.ceil(timeoutMs) + 1_000, 60_000);
  return [
    'BEGIN ISOLATION LEVEL READ COMMITTED',
    `SET LOCAL idle_in_transaction_session_timeout = ${idleMs}`,
    ...(hasLimit ? [] : ['SET LOCAL statement_timeout = 0']),
    ...(isSynced ? [] : ['SET LOCAL synchronous_commit = on']),
  ].join('; ');
}
