export type { DeliveryResult, Outcome, ReceiverOptions, Secret, Tenant } from './config/options.ts';
export type { DeliveryMessage } from './delivery/observers.ts';
export type { Controls } from './delivery/pipeline.ts';
export type { Answer } from './delivery/verdict.ts';
export { type ErrorCode, HookonceError } from './errors.ts';
export {
  compareEvents,
  type EventOf,
  type JsonObject,
  type OpenEvents,
  type UnlistedType,
  type WebhookEvent,
} from './event.ts';
export type { Delivery, Handler, Handlers } from './handlers.ts';
export type { HeaderMap } from './headers.ts';
export { type MemoryStoreOptions, memoryStore } from './memory-store.ts';
export { defineProvider, type Provider, type ProviderDefinition } from './provider.ts';
export {
  createReceiver,
  type Receiver,
  type ReceiverRequest,
  type Verification,
} from './receiver.ts';
export { bodyHmac } from './signature/body-hmac.ts';
export type { HeaderScheme, PayloadScheme } from './signature/scheme.ts';
export { timestampedHmac } from './signature/timestamped-hmac.ts';
export { verifyWebhookSignature } from './signature/verify-webhook-signature.ts';
export type { ClaimResult, MaybePromise, Store } from './store.ts';
