export { markerOwnerOf } from './event/marker-key.ts';
export { isFromBatch } from './event/raw-body.ts';
export { createInbox, INBOX_RULES } from './inbox/inbox.ts';
export { type FlatEvent, toQuerySql, unflatten } from './inbox/sql.ts';
export {
  type Arrival,
  type AttemptEnd,
  type AttemptRow,
  type Claim,
  type ClaimedEvent,
  type CountRow,
  type DeliveryRow,
  type InboxStorage,
  MAX_CLAIMED_BYTES,
  type NewEvent,
  type Query,
  type RefusalRow,
  type StoredEvent,
} from './inbox/storage.ts';
export { checkSchemaVersion } from './inbox/unavailable.ts';
export { withSortedKeys } from './lib/json.ts';
export { digestOf, storable } from './lib/storable.ts';
export { newToken } from './lib/token.ts';
export { CREDENTIAL_HEADERS } from './request/headers.ts';
export { HIDDEN, secretHider } from './request/hide-secrets.ts';
export { aWholeUrl, calledUrl, queryOf } from './request/url.ts';
export type { ContextHint } from './run/handlers.ts';
export { CallGuard } from './store/call-guard.ts';
export { listenForErrors } from './store/connection-errors.ts';
export { DEFAULT_CALL_TIMEOUT_MS, groupCommit } from './store/group-commit.ts';
export { Limiter } from './store/limiter.ts';
export { markOf } from './verify/keys.ts';
export { isSameSecret } from './verify/token-verifier.ts';
