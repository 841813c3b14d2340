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
export { DEFAULT_RETENTION_MS } from '../config/settings.ts';
export type { AppAnswer, Exchange } from '../delivery/exchange.ts';
export { routeByType } from '../handlers.ts';
export { keyOf } from '../key.ts';
export type { NoSchemas, SchemaMap, Validated } from '../schemas.ts';
export { createEndpoint, type Endpoint, type Hook } from './endpoint.ts';
export { withTimeout } from './promises.ts';
export { quote, unicodeEscape } from './quote.ts';
export { isJsonObject, valueAt } from './value-at.ts';
export { warnOnce } from './warn-once.ts';
