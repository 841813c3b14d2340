export type { SqliteDatabase } from './database.ts';
export { sqliteDdl } from './ddl.ts';
export { type SqliteInbox, type SqliteInboxOptions, sqliteInbox } from './inbox/inbox.ts';
export { sqliteInboxDdl } from './inbox/schema.ts';
export { type SqliteStore, type SqliteStoreOptions, sqliteStore } from './store.ts';
