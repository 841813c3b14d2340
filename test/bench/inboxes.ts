// What the inbox's benchmarks send, and how: signed 1 KiB events for 50 tenants, 64 at a time, through
// `receiver.handle()`. Every commit is synced to disk, and PostgreSQL has a pool of 10. In "draining"
// each handler does one INSERT. Workers run 10 events at a time unless a figure says otherwise.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import {
  createReceiver,
  type Inbox,
  type ReceiverOptions,
  type ReceiverRequest,
} from '@hookonce/core';
import { postgresInbox } from '@hookonce/postgres';
import { stripe } from '@hookonce/providers';
import { type SqliteInbox, sqliteInbox } from '@hookonce/sqlite';
import { type Contender, inFlight } from './rounds.ts';
import { eventsOfSize, KIB, SECRET, stripeHeaders } from './workload.ts';

export const NAMESPACE = 'bench';
export const CURRENT = { createReceiver, stripe, postgresInbox, sqliteInbox };

/** One version of the packages. */
export type Build = Omit<typeof CURRENT, 'sqliteInbox'> & {
  sqliteInbox(options: { path: string }): SqliteInbox;
};

type Send = (request: ReceiverRequest) => Promise<void>;

const TENANTS = 50;
const EVENTS_OF_A_SUBJECT = 4;
const PATH = '/hooks/';
const eventOf = eventsOfSize(KIB);

/** 1 KiB, with a random id. A subject of up to seven characters keeps that size. */
export function deliveryAbout(
  subject: string = randomUUID().slice(0, 7),
  tenant = 't0',
  type = 'invoice.paid',
): ReceiverRequest {
  const id = `evt_${randomUUID().slice(-24)}`;
  const body = eventOf(id)
    .replace('in_1QxZ', subject.padStart(7, '0'))
    .replace('invoice.paid', type);
  return { url: PATH + tenant, headers: stripeHeaders(body), body: Buffer.from(body) };
}

/** Each has a subject of its own. */
export const spreadOver =
  (tenants: number) =>
  (n: number): ReceiverRequest =>
    deliveryAbout(undefined, `t${n % tenants}`);

/** Returns a function that sends a delivery, which must get 200. Its path names its tenant. */
export function endpoint(options: Partial<ReceiverOptions>, build: Build = CURRENT): Send {
  const { handle } = build.createReceiver({
    provider: build.stripe(),
    tenant: ({ url }) => ({ id: url?.slice(PATH.length) ?? 't0', secret: SECRET }),
    namespace: NAMESPACE,
    storeTimeoutMs: 30_000,
    ...options,
  });
  return async (request) => assert.match((await handle(request)).body, /accepted|processed/);
}

export async function fill(
  inbox: Inbox,
  count: number,
  deliveryOf = spreadOver(TENANTS),
): Promise<void> {
  const send = endpoint({ inbox });
  let n = 0;
  await inFlight(count, () => send(deliveryOf(n++)))();
}

/** Events a second, with 64 in flight. They are signed beforehand. */
export function accept(send: Send, count: number): Promise<number> {
  const signed = Array.from({ length: count }, (_, n) => {
    const subject = n % (count / EVENTS_OF_A_SUBJECT);
    return deliveryAbout(String(subject), `t${subject % TENANTS}`);
  });
  return inFlight(count, () => send(signed.pop() as ReceiverRequest))();
}

/** Events a second, until all `count` are recorded as done. */
export async function drain(
  inbox: Inbox,
  count: number,
  write: (id: string) => unknown,
  concurrency?: number,
): Promise<number> {
  const startedAt = performance.now();
  await inbox.drain({ namespace: NAMESPACE, concurrency, on: { '*': ({ id }) => write(id) } });
  const rate = (count * 1000) / (performance.now() - startedAt);
  assert.equal((await inbox.count()).done, count);
  return rate;
}

/** Adds 1,500 events and runs as many, with the default concurrency and a handler that does nothing. */
export function claiming(inbox: Inbox, deliveryOf?: (n: number) => ReceiverRequest): Contender {
  const count = 1_500;
  return async () => {
    await fill(inbox, count, deliveryOf);
    const enough = new AbortController();
    let done = 0;
    const startedAt = performance.now();
    await inbox.drain({
      namespace: NAMESPACE,
      on: { '*': () => ++done === count && enough.abort() },
      signal: enough.signal,
    });
    assert(done >= count);
    return (done * 1000) / (performance.now() - startedAt);
  };
}
