export { type ErrorCode, HookonceError, type KnownFacts } from './errors.ts';
export type { EventOf, OpenEvents, UnlistedType, WebhookEvent } from './event/event.ts';
export type { Field } from './event/fields.ts';
export type { EventOrKey } from './event/key.ts';
export type { OnceOptions } from './event/marker-key.ts';
export { compareEvents } from './event/order.ts';
export type { BodyFormat } from './event/payload.ts';
export { rawBodyOf } from './event/raw-body.ts';
export type { NoSchemas, SchemaMap, StandardSchema, Validated } from './event/schemas.ts';
export { forward } from './forward/forward.ts';
export type { Endpoint, Hook } from './hosts/endpoint.ts';
export type { ActionPage, InboxAction } from './inbox/admin/actions.ts';
export type {
  ChangeOptions,
  DismissOptions,
  ReplayOptions,
} from './inbox/admin/changes/changes.ts';
export type { StateCounts } from './inbox/admin/count.ts';
export type { ExportedDelivery } from './inbox/admin/export.ts';
export type { InboxFilter } from './inbox/admin/filter.ts';
export type { ConsumerRecord, InboxAttempt, InboxChange, InboxRecord } from './inbox/admin/get.ts';
export type { InboxItem, InboxPage, ListOptions } from './inbox/admin/list.ts';
export type { InboxPause, PauseFilter, PauseOptions } from './inbox/admin/pause.ts';
export type {
  ConsumerStats,
  InboxStats,
  NamespaceStats,
  RefusalCount,
} from './inbox/admin/stats.ts';
export type { ReencryptResult } from './inbox/encryption/reencrypt.ts';
export type { HeldCount } from './inbox/held/caps.ts';
export type { RecheckOptions, RecheckResult } from './inbox/held/held.ts';
export type { Inbox, InboxOptions } from './inbox/inbox.ts';
export type { EventOrigin } from './inbox/log/origin.ts';
export type { InboxProblem, ProblemKind } from './inbox/problems/problem.ts';
export type { ProblemsOptions } from './inbox/problems/problems.ts';
export type { InboxWatcher, WatchOptions } from './inbox/problems/watch.ts';
export type { DrainResult } from './inbox/queue/tally.ts';
export type { DrainOptions, InboxContext, WorkOptions } from './inbox/queue/work-options.ts';
export type { InboxWorker } from './inbox/queue/workers.ts';
export type { EventToAdd } from './inbox/recovery/add.ts';
export type {
  PulledEvent,
  RecoveryApi,
  RecoverySearch,
  ResendableEvent,
} from './inbox/recovery/api.ts';
export type { RecoverOptions } from './inbox/recovery/recover.ts';
export type { RecoverResult } from './inbox/recovery/recovery.ts';
export type { EventState } from './inbox/tables.ts';
export type { Bytes } from './lib/bytes.ts';
export type { JsonObject } from './lib/json.ts';
export type { MaybePromise } from './lib/promises.ts';
export type { DeliveryMessage, DeliveryResult, Outcome } from './observe/result.ts';
export { defineProvider } from './provider/define-provider.ts';
export type {
  Challenge,
  Provider,
  ProviderDefinition,
  Reply,
  Retries,
  Samples,
  ScenarioStep,
} from './provider/provider.ts';
export type { Answer } from './receiver/answer.ts';
export { createReceiver, type Receiver, type Verification } from './receiver/create-receiver.ts';
export type {
  AcceptOptions,
  DispatchOptions,
  ReceiverOptions,
  Tenant,
} from './receiver/options.ts';
export type { Controls } from './receiver/pipeline.ts';
export type { BodyLimits, BodySource } from './request/body.ts';
export type { HeaderMap, HeadersInput } from './request/headers.ts';
export type { ReceiverRequest, RequestHead } from './request/request.ts';
export { giveUp, retryLater } from './run/control.ts';
export type { AppAnswer, Exchange } from './run/exchange.ts';
export type { Delivery, Handler, Handlers } from './run/handlers.ts';
export { type MemoryStoreOptions, memoryStore } from './store/memory-store.ts';
export type { SqlStoreOptions } from './store/sql-options.ts';
export type { ClaimResult, Store, StoreCall } from './store/store.ts';
export { type BodyHmacOptions, bodyHmac } from './verify/body-hmac.ts';
export { type BodySignatureOptions, bodySignature } from './verify/body-signature.ts';
export { customScheme } from './verify/custom-scheme.ts';
export type { Secret } from './verify/keys.ts';
export type {
  CustomRequest,
  CustomScheme,
  HeaderScheme,
  PayloadScheme,
  RequestScheme,
  Scheme,
  SignatureParts,
  SignedRequest,
  TokenScheme,
} from './verify/scheme.ts';
export { type TimestampedHmacOptions, timestampedHmac } from './verify/timestamped-hmac.ts';
export type { Coverage } from './verify/verifier.ts';
export { verifyWebhookSignature } from './verify/verify-webhook-signature.ts';
