// What the statements of the store and of the inbox have in common. Each statement stands alone and
// keeps no session state, as a transaction-mode pooler needs.

export const UNDEFINED_TABLE = '42P01';
export const READ_ONLY = '25006';
export const SERIALIZATION_FAILURE = '40001';
export const LOCK_NOT_AVAILABLE = '55P03';

export const codeOf = (error: unknown): string => (error as { code?: string } | null)?.code ?? '';

/** How long a copy of an event waits for the transaction that holds its marker. */
export const MARKER_WAIT_MS = 2_000;

export const SETUP_TIMEOUT_MS = 5_000;
// The bytes of "hookonce".
export const SETUP_LOCK = 0x686f6f6b6f6e6365n;

export const fromNow = (ms: string | number): string =>
  `now() + ${ms}::float8 * interval '1 millisecond'`;

// Not dollar quotes, which some ORMs take for placeholders.
export const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/**
 * A condition that is always true. In a group, it stops one row that somebody holds locked from
 * holding up the others: the statement fails soon, and the group is split.
 */
export const briefLockWait = (array: string): string =>
  `(SELECT cardinality(${array}) = 1 OR set_config('lock_timeout', '200ms', true) IS NOT NULL)`;

/** Bad data, a constraint, a limit, a deadlock or a locked row, as opposed to a failing server. */
export function blamesAnItem(error: unknown): boolean {
  const code = codeOf(error);
  return /^(22|23|40|54)/.test(code) || code === LOCK_NOT_AVAILABLE;
}

export interface Marking {
  markers: string;
  expiresAt: string;
  /** How often the step has been asked for when its marker is new. */
  repeats?: string;
}

/** Upserts the marker `$1` and returns one row. The caller's own `lock_timeout` is put back. */
export const markStatement = (
  { markers, expiresAt, repeats = '0' }: Marking,
  condition = 'true',
): string =>
  `WITH own AS MATERIALIZED (SELECT current_setting('lock_timeout') AS timeout)
  INSERT INTO ${markers} AS held (key, expires_at, repeats)
  SELECT $1::text, ${expiresAt}, ${repeats} FROM own
  WHERE ${condition} AND set_config('lock_timeout', '${MARKER_WAIT_MS}', true) || own.timeout IS NOT NULL
  ON CONFLICT (key) DO UPDATE SET
    repeats = CASE WHEN held.expires_at > now() THEN held.repeats + 1 ELSE 0 END,
    expires_at = excluded.expires_at
  RETURNING repeats, set_config('lock_timeout', (SELECT timeout FROM own), true)`;
