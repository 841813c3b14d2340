import {
  checkOptions,
  SQL_STORE_RULES,
  type SqlStoreOptions,
  toSqlSettings,
} from '@hookonce/core/internal';

const table = (name: string, column: string): string =>
  `CREATE TABLE IF NOT EXISTS ${name} (
  key TEXT PRIMARY KEY,
  ${column},
  expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS ${name}_expiry ON ${name} (expires_at);
`;

/**
 * The statements that create the store's tables, for your own migrations.
 *
 * @example
 * database.exec(sqliteDdl());
 */
export function sqliteDdl(options: Pick<SqlStoreOptions, 'tablePrefix'> = {}): string {
  checkOptions('sqliteDdl()', options, { tablePrefix: SQL_STORE_RULES.tablePrefix });
  const { events, markers } = toSqlSettings(options);
  return table(events, 'token TEXT') + markersDdl(markers);
}

const markersDdl = (name: string): string => table(name, 'repeats INTEGER NOT NULL DEFAULT 0');
