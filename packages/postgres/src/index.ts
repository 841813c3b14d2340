export { postgresDdl, type TableOptions } from './ddl.ts';
export { type PostgresStore, type PostgresStoreOptions, postgresStore } from './store.ts';
