// A program with modules of both kinds sees two sets of declarations. They must be interchangeable.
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
import { type ExpressWebhook, webhook } from '@hookonce/express';
import type { SigncladEvents } from '@hookonce/providers';
import type { Request } from 'express';
import { type FromRequire, inbox, provider } from './required.cjs';

interface FromImport {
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

export const toImported = (types: FromRequire): FromImport => types;
export const toRequired = (types: FromImport): FromRequire => types;
export const hook = webhook({ provider, secret: 'secret', inbox, namespace: 'a' });
export const keyOf = (req: Request) => req.webhook?.key;
