export { postgresDdl } from './ddl.ts';
export { type PostgresStore, type PostgresStoreOptions, postgresStore } from './store.ts';
