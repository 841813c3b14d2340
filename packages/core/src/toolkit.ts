export { type EventOrKey, keyOf } from './event/key.ts';
export { markerKey, type OnceOptions } from './event/marker-key.ts';
export {
  aSchemaMap,
  type NoSchemas,
  type SchemaMap,
  type Validated,
  validate,
} from './event/schemas.ts';
export { createEndpoint, type Hook } from './hosts/endpoint.ts';
export { checkOptions } from './lib/check-options.ts';
export { isJsonObject, valueAt } from './lib/json.ts';
export { isThenable, withTimeout } from './lib/promises.ts';
export { quote, unicodeEscape } from './lib/quote.ts';
export {
  aDelay,
  aFunction,
  aName,
  anObject,
  aPath,
  oneOf,
  type Rule,
  required,
  wholeNumber,
  withMethods,
} from './lib/rules.ts';
export { warnOnce } from './lib/warn-once.ts';
export { aProvider } from './provider/define-provider.ts';
export type { AppAnswer } from './run/exchange.ts';
export { routeByType } from './run/handlers.ts';
export type { RecordKeeper } from './run/record-keepers.ts';
export { isFirstMark } from './store/markers.ts';
export { PRUNE_BATCH, pruneSchedule } from './store/prune-schedule.ts';
export {
  SQL_STORE_RULES,
  type SqlSettings,
  type SqlStoreOptions,
  toSqlSettings,
} from './store/sql-options.ts';
export { storeKey } from './store/store-key.ts';
