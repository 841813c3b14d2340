import { createHmac } from 'node:crypto';
import { memoryStore, type Store } from '@hookonce/core';

export const KIB = 1024;
export const MIB = KIB * KIB;
export const SECRET = 'whsec_YmVuY2htYXJrLXNlY3JldC1vZi0zMi1ieXRlcyEhISE=';
export const RETENTION_MS = 31 * 24 * 60 * 60 * 1000;
export const DEFAULT_CAP = 100_000;

let issued = 0;
/** As long as Stripe's ids, and never the same twice. */
export const freshId = (): string => `evt_${String(issued++).padStart(24, '0')}`;

/** Returns a maker of Stripe-shaped events of exactly this size, filled with invoice lines. */
export function eventsOfSize(bytes: number): (id: string) => string {
  const line = { id: 'il_1QxZ', amount: 1250, currency: 'eur', description: 'Seat', paid: true };
  const lines = Array(Math.floor((bytes - 256) / (JSON.stringify(line).length + 1))).fill(line);
  const rest = (note: string): string =>
    JSON.stringify({
      type: 'invoice.paid',
      created: 1_790_000_000,
      data: { object: { id: 'in_1QxZ', lines, note } },
    }).slice(1);
  const start = (id: string): string => `{"id":"${id}",`;
  const tail = rest('x'.repeat(bytes - start(freshId()).length - rest('').length));
  return (id) => start(id) + tail;
}

export function stripeSignature(body: string, t = Math.floor(Date.now() / 1000)): string {
  return `t=${t},v1=${createHmac('sha256', SECRET).update(`${t}.${body}`).digest('hex')}`;
}

/** The headers of a delivery, as Node presents them. */
export function stripeHeaders(body: string, t?: number): Record<string, string> {
  return {
    host: 'localhost',
    'user-agent': 'benchmark',
    accept: '*/*',
    'content-type': 'application/json; charset=utf-8',
    'content-length': String(body.length),
    'stripe-signature': stripeSignature(body, t),
  };
}

/** A memory store that evicts a record for every new event. */
export function fullMemoryStore(maxEntries = DEFAULT_CAP): Store {
  const store = memoryStore({ maxEntries });
  for (let n = 0; n < maxEntries; n++) store.complete(`filler::${freshId()}`, RETENTION_MS);
  return store;
}
