type SqlValue = string | number | bigint | Uint8Array | null;

export interface Statement {
  run(...params: SqlValue[]): { changes: number | bigint };
  get(...params: SqlValue[]): unknown;
  all(...params: SqlValue[]): unknown[];
}

/** What `node:sqlite` and better-sqlite3 have in common. */
export interface SqliteDatabase {
  prepare(sql: string): Statement;
  exec(sql: string): unknown;
  close(): unknown;
}

type NodeSqlite = { DatabaseSync: new (path: string) => SqliteDatabase };

const SWITCH_TIMEOUT_MS = 100;
const SQLITE_BUSY = 5;

export function openDatabase(path: string): SqliteDatabase {
  const sqlite = process.getBuiltinModule('node:sqlite') as NodeSqlite | undefined;
  if (sqlite === undefined) {
    throw new TypeError(
      `Hookonce: \`path\` of sqliteStore() needs node:sqlite, which Node ${process.versions.node} ` +
        'lacks. Use Node 22.13 or later, or pass a better-sqlite3 `database`.',
    );
  }
  try {
    return new sqlite.DatabaseSync(path);
  } catch (cause) {
    throw new TypeError(
      'Hookonce: `path` of sqliteStore() cannot be opened. Check that its directory exists and ' +
        'is writable.',
      { cause },
    );
  }
}

/** Whether another connection holds the file. */
export function isBusy(error: unknown): boolean {
  const { errcode = 0, code = '' } = (error ?? {}) as { errcode?: number; code?: string };
  return (errcode & 0xff) === SQLITE_BUSY || /^SQLITE_BUSY/.test(code);
}

export function useWriteAheadLog(database: SqliteDatabase): void {
  // When two processes switch a new file together, one is refused despite its busy timeout.
  const deadline = performance.now() + SWITCH_TIMEOUT_MS;
  for (;;) {
    try {
      database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
      return;
    } catch (error) {
      if (!isBusy(error) || performance.now() > deadline) throw error;
    }
  }
}
