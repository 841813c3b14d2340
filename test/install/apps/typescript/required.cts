import type {
  Endpoint,
  EventOf,
  HookonceError,
  Inbox,
  Provider,
  Receiver,
  Store,
  WorkOptions,
} from '@hookonce/core';
import { memoryInbox } from '@hookonce/core/testing';
import type { ExpressWebhook } from '@hookonce/express';
import { type SigncladEvents, signclad } from '@hookonce/providers';
import type { Request } from 'express';

export interface FromRequire {
  error: HookonceError;
  event: EventOf<SigncladEvents>;
  provider: Provider<SigncladEvents>;
  receiver: Receiver<SigncladEvents>;
  endpoint: Endpoint<SigncladEvents, Request>;
  hook: ExpressWebhook<SigncladEvents>;
  store: Store;
  inbox: Inbox;
  work: WorkOptions<SigncladEvents>;
}

export const provider = signclad();
export const inbox = memoryInbox();
