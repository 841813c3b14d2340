export { type FetchWebhook, webhook } from './hosts/fetch/webhook.ts';
