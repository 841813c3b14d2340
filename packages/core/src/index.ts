export { type ErrorCode, HookonceError } from './errors.ts';
export {
  compareEvents,
  type EventOf,
  type JsonObject,
  type OpenEvents,
  type UnlistedType,
  type WebhookEvent,
} from './event/event.ts';
export type { DeliveryMessage } from './observe/observers.ts';
export { defineProvider, type Provider, type ProviderDefinition } from './provider/provider.ts';
export type { Answer } from './receiver/answer.ts';
export {
  createReceiver,
  type Receiver,
  type ReceiverRequest,
  type Verification,
} from './receiver/create-receiver.ts';
export type {
  DeliveryResult,
  Outcome,
  ReceiverOptions,
  Secret,
  Tenant,
} from './receiver/options.ts';
export type { Controls } from './receiver/pipeline.ts';
export type { HeaderMap } from './request/headers.ts';
export type { Delivery, Handler, Handlers } from './run/handlers.ts';
export { type MemoryStoreOptions, memoryStore } from './store/memory-store.ts';
export type { ClaimResult, MaybePromise, Store } from './store/store.ts';
export { bodyHmac } from './verify/body-hmac.ts';
export type { HeaderScheme, PayloadScheme } from './verify/scheme.ts';
export { timestampedHmac } from './verify/timestamped-hmac.ts';
export { verifyWebhookSignature } from './verify/verify-webhook-signature.ts';
