import { oneOf, type Rule, wholeNumber } from '../lib/rules.ts';
import { DEFAULT_RETENTION_MS } from './store.ts';

export interface SqlStoreOptions {
  /** How the names of the tables begin. Default `'hookonce'`. */
  tablePrefix?: string;
  /** `false` leaves the tables to your own migrations. Default `true`. */
  createTables?: boolean;
  /** The life of a marker that `once` or `markOnce` writes. Default 31 days. */
  markerRetentionMs?: number;
}

// Short enough that the longest index name fits PostgreSQL's 63 bytes, past which it is cut.
const TABLE_PREFIX = /^[a-z_][a-z\d_]{0,39}$/;

export const SQL_STORE_RULES: Record<keyof SqlStoreOptions, Rule> = {
  tablePrefix: {
    expected: 'up to 40 lower-case letters, digits and underscores, not starting with a digit',
    accepts: (value) => typeof value === 'string' && TABLE_PREFIX.test(value),
  },
  createTables: oneOf(true, false),
  markerRetentionMs: wholeNumber(1),
};

export interface SqlSettings {
  events: string;
  markers: string;
  /** How the names of an inbox's tables begin. */
  inbox: string;
  createTables: boolean;
  markerRetentionMs: number;
}

/** Fills in the defaults of options that have passed `SQL_STORE_RULES`. */
export function toSqlSettings({
  tablePrefix = 'hookonce',
  createTables = true,
  markerRetentionMs = DEFAULT_RETENTION_MS,
}: SqlStoreOptions): SqlSettings {
  return {
    events: `${tablePrefix}_events`,
    markers: `${tablePrefix}_markers`,
    inbox: `${tablePrefix}_inbox`,
    createTables,
    markerRetentionMs,
  };
}
