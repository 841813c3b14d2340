export { postgresDdl, type TableOptions } from './ddl.ts';
export { type PostgresInboxOptions, postgresInbox } from './inbox/inbox.ts';
export { postgresInboxDdl } from './inbox/schema.ts';
export { type PostgresStore, type PostgresStoreOptions, postgresStore } from './store.ts';
