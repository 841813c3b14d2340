export type { SqliteDatabase } from './database.ts';
export { sqliteDdl } from './ddl.ts';
export { type SqliteStore, type SqliteStoreOptions, sqliteStore } from './store.ts';
