export { inboxConformance } from './testing/inbox-conformance.ts';
export { inspectScheme, type SchemeFacts } from './testing/inspect-scheme.ts';
export { type MemoryInboxOptions, memoryInbox } from './testing/memory-inbox.ts';
export { samplePayload } from './testing/sample-payload.ts';
export { type SignedDelivery, type SignOptions, signDelivery } from './testing/sign-delivery.ts';
export { type ConformanceCase, storeConformance } from './testing/store-conformance.ts';
export { testKeyPair } from './testing/test-key-pair.ts';
export type { TestKeyPair } from './verify/algorithm.ts';
