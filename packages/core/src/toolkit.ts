export { type EventOrKey, keyOf } from './event/key.ts';
export {
  aSchemaMap,
  type NoSchemas,
  type SchemaMap,
  type Validated,
  validate,
} from './event/schemas.ts';
export { createEndpoint, type Hook } from './hosts/endpoint.ts';
export {
  aDelay,
  aFunction,
  aName,
  anObject,
  aPath,
  checkOptions,
  oneOf,
  type Rule,
  required,
  wholeNumber,
  withMethods,
} from './lib/check-options.ts';
export { isJsonObject, valueAt } from './lib/json.ts';
export { isThenable, withTimeout } from './lib/promises.ts';
export { quote, unicodeEscape } from './lib/quote.ts';
export { warnOnce } from './lib/warn-once.ts';
export { aProvider } from './receiver/settings.ts';
export type { AppAnswer } from './request/exchange.ts';
export { type RecordKeeper, routeByType } from './run/handlers.ts';
export { isFirstMark, markerKey, type OnceOptions } from './store/markers.ts';
export { PRUNE_BATCH, pruneSchedule } from './store/prune-schedule.ts';
export {
  SQL_STORE_RULES,
  type SqlSettings,
  type SqlStoreOptions,
  toSqlSettings,
} from './store/sql-options.ts';
export { storeKey } from './store/store-key.ts';
