import { PRUNE_BATCH, type SqlStoreOptions, toSqlSettings } from '@hookonce/core/toolkit';
import { inSchema, postgresDdl, type TableOptions } from './ddl.ts';

// The bytes of "hookonce".
const SETUP_LOCK = 0x686f6f6b6f6e6365n;

const fromNow = (ms: string | number): string => `now() + ${ms}::float8 * interval '1 millisecond'`;

// Not dollar quotes, which some ORMs take for placeholders.
const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

const prune = (table: string): string =>
  `DELETE FROM ${table} WHERE key = ANY (ARRAY (
    SELECT key FROM ${table} WHERE expires_at <= now()
    ORDER BY expires_at LIMIT ${PRUNE_BATCH} FOR UPDATE SKIP LOCKED))`;

/**
 * Each statement stands alone and keeps no session state, as a transaction-mode pooler needs.
 * An event's row is a claim while it has a token, and a finished record once it has none.
 */
export function statementsFor(options: SqlStoreOptions & TableOptions) {
  const { schema, tablePrefix } = options;
  const settings = toSqlSettings(options);
  const events = inSchema(schema, settings.events);
  const markers = inSchema(schema, settings.markers);

  return {
    // IF NOT EXISTS alone races with another start-up, needs the right to create, and waits for
    // every transaction that has written to the table.
    createTables: `DO ${literal(`BEGIN
      IF to_regclass('${events}') IS NULL OR to_regclass('${markers}') IS NULL THEN
        PERFORM pg_advisory_xact_lock(${SETUP_LOCK});
        ${postgresDdl({ schema, tablePrefix })}
      END IF;
    END`)}`,

    claim: `INSERT INTO ${events} AS held (key, token, expires_at) VALUES ($1, $2, ${fromNow('$3')})
      ON CONFLICT (key) DO UPDATE SET token = $2, expires_at = excluded.expires_at
      WHERE held.expires_at <= now()`,
    findDone: `SELECT FROM ${events} WHERE key = $1 AND token IS NULL AND expires_at > now()`,
    renew: `UPDATE ${events} SET expires_at = ${fromNow('$3')}
      WHERE key = $1 AND token = $2 AND expires_at > now()`,
    complete: `INSERT INTO ${events} (key, expires_at) VALUES ($1, ${fromNow('$2')})
      ON CONFLICT (key) DO UPDATE SET token = NULL, expires_at = excluded.expires_at`,
    release: `DELETE FROM ${events} WHERE key = $1 AND token = $2`,
    forget: `DELETE FROM ${events} WHERE key = $1 AND token IS NULL`,
    pruneEvents: prune(events),

    mark: `INSERT INTO ${markers} AS held (key, expires_at)
      VALUES ($1, ${fromNow(settings.markerRetentionMs)})
      ON CONFLICT (key) DO UPDATE SET
        repeats = CASE WHEN held.expires_at > now() THEN held.repeats + 1 ELSE 0 END,
        expires_at = excluded.expires_at
      RETURNING repeats`,
    unmark: `DELETE FROM ${markers} WHERE key = $1`,
    pruneMarkers: prune(markers),
  };
}
