export { discardBody } from './hosts/node/discard-body.ts';
export { type ReadBodyOptions, readBody } from './hosts/node/read-body.ts';
export { sendAnswer, whenEnded } from './hosts/node/response.ts';
export { type NodeWebhook, webhook } from './hosts/node/webhook.ts';
export type { GivenOptions, KnownFields } from './receiver/options.ts';
