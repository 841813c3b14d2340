export { readBody } from './read-body.ts';
export { sendAnswer, whenEnded } from './response.ts';
export { type NodeWebhook, webhook } from './webhook.ts';
