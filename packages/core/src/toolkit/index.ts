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
} from '../config/check-options.ts';
export { aProvider } from '../config/settings.ts';
export type { AppAnswer } from '../delivery/exchange.ts';
export { type RecordKeeper, routeByType } from '../handlers.ts';
export { type EventOrKey, keyOf } from '../key.ts';
export {
  aSchemaMap,
  type NoSchemas,
  type SchemaMap,
  type Validated,
  validate,
} from '../schemas.ts';
export { createEndpoint, type Hook } from './endpoint.ts';
export { isFirstMark, markerKey, type OnceOptions } from './markers.ts';
export { isThenable, withTimeout } from './promises.ts';
export { PRUNE_BATCH, pruneSchedule } from './prune-schedule.ts';
export { quote, unicodeEscape } from './quote.ts';
export {
  SQL_STORE_RULES,
  type SqlSettings,
  type SqlStoreOptions,
  toSqlSettings,
} from './sql-options.ts';
export { storeKey } from './store-key.ts';
export { isJsonObject, valueAt } from './value-at.ts';
export { warnOnce } from './warn-once.ts';
