export { CallGuard } from './db/call-guard.ts';
export { listenForErrors } from './db/connection-errors.ts';
export { checkFormat, type StoredFormat } from './db/format.ts';
export { DEFAULT_CALL_TIMEOUT_MS, groupCommit } from './db/group-commit.ts';
export { Limiter } from './db/limiter.ts';
export {
  isFirstMark,
  type Marked,
  NO_TRANSACTION_MARK,
  outsideTransaction,
  repeatsOf,
} from './db/markers.ts';
export {
  type Operation,
  type Row,
  runAsync,
  runSync,
  type Value,
  type Where,
} from './db/operations.ts';
export { PRUNE_BATCH, pruneSchedule } from './db/prune-schedule.ts';
export { conditionsOf, type Dialect, toCamelCase, toSnakeCase, toSql } from './db/sql.ts';
export { STATUS_BY_CODE, toHookonceError } from './errors.ts';
export { exactJsonOf, mayBeRounded } from './event/exact-json.ts';
export { type EventOrKey, keyOf } from './event/key.ts';
export type { OnceOptions } from './event/marker-key.ts';
export { isKnownToFollow } from './event/order.ts';
export { isSignedUnlessSaid } from './event/payload-signed.ts';
export { isFromBatch } from './event/raw-body.ts';
export {
  aSchemaMap,
  type NoSchemas,
  type SchemaMap,
  type Validated,
} from './event/schemas.ts';
export { asIsoTime, givenTimeMs } from './event/time.ts';
export { MAX_REASON_LENGTH } from './inbox/admin/actions.ts';
export { type Changes, changesOf } from './inbox/admin/changes/changes.ts';
export type { ChangeKind } from './inbox/admin/changes/effects.ts';
export type { Plan } from './inbox/admin/changes/plan.ts';
export { aCursor } from './inbox/admin/cursor.ts';
export { aScope, aTenantOrNone } from './inbox/admin/filter.ts';
export { type EncryptionOptions, encryptionRules } from './inbox/encryption/keyring.ts';
export { isUnreadable } from './inbox/encryption/unreadable.ts';
export { createInbox, INBOX_RULES } from './inbox/inbox.ts';
export { anInbox } from './inbox/intake.ts';
export { isSignedOrigin } from './inbox/log/origin.ts';
export { BY_TIME, TIER } from './inbox/queue/lanes.ts';
export {
  type Arrival,
  type Claimed,
  type Hold,
  type InboxStorage,
  MAX_CLAIMED_BYTES,
  type Released,
  type Steps,
  type Survey,
  type Transact,
} from './inbox/storage.ts';
export {
  type SearchedPlace,
  type Subject,
  type SubjectEvent,
  subjectsOf,
} from './inbox/subjects.ts';
export { DEFAULT_CONSUMER, STATES } from './inbox/tables.ts';
export { checkOptions } from './lib/check-options.ts';
export { isJsonObject, valueAt, withSortedKeys } from './lib/json.ts';
export { microseconds } from './lib/microseconds.ts';
export { isThenable, unlessAborted, whenAnswered, withTimeout } from './lib/promises.ts';
export { quote, unicodeEscape } from './lib/quote.ts';
export { RecentSet } from './lib/recent-set.ts';
export {
  aDelay,
  aFunction,
  aLongTime,
  aName,
  anObject,
  aPath,
  aSignal,
  narrowing,
  oneOf,
  type Rule,
  required,
  wholeNumber,
  withMethods,
} from './lib/rules.ts';
export { digestOf, storable, toColumn } from './lib/storable.ts';
export { warnOnce } from './lib/warn-once.ts';
export { DAY_MS, duration, fromNow, HOUR_MS, MINUTE_MS, plural } from './lib/words.ts';
export { outline } from './observe/error-log.ts';
export type { Ending } from './observe/result.ts';
export { type TracedAttempt, type TracedDelivery, type Tracer, tracing } from './observe/tracer.ts';
export { credentialMask } from './provider/credential-mask.ts';
export { aProvider, compileProvider } from './provider/define-provider.ts';
export { isStandardHeader, withoutLikelyCredentials } from './request/credentials.ts';
export { toHeaderMap } from './request/headers.ts';
export { HIDDEN, secretHider } from './request/hide-secrets.ts';
export { aWholeUrl, calledUrl, queryOf, withQuery } from './request/url.ts';
export {
  controlIn,
  delayOf,
  putOffOf,
  throwIfControl,
  unlessOverdue,
  withLeastDelay,
} from './run/control.ts';
export type { AppAnswer } from './run/exchange.ts';
export { compileHandlers, noHandler } from './run/handler-set.ts';
export { type ContextHint, handlerFor, handlersIn } from './run/handlers.ts';
export { forEachMeaning } from './run/meanings.ts';
export type { RecordKeeper } from './run/record-keepers.ts';
export { retryAfterMs, retryAsAsked } from './run/retry-after.ts';
export { StoreSteps } from './run/steps.ts';
export { type Translation, withTranslation } from './run/translation.ts';
export {
  SQL_STORE_RULES,
  type SqlSettings,
  type SqlStoreOptions,
  toSqlSettings,
} from './store/sql-options.ts';
export { storeKey } from './store/store-key.ts';
export { markOf } from './verify/keys.ts';
export { isSameSecret } from './verify/token-verifier.ts';
