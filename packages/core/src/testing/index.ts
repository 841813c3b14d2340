export { samplePayload } from './sample-payload.ts';
export { type SignedDelivery, type SignOptions, signDelivery } from './sign-delivery.ts';
export { type ConformanceCase, storeConformance } from './store-conformance.ts';
