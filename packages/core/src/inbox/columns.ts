// How an event's parts become columns. These forms are stored, so they cannot change.
import { hash } from 'node:crypto';
import type { WebhookEvent } from '../event/event.ts';
import { placeOf } from '../event/order.ts';

const MAX_COLUMN_LENGTH = 200;
const DIGEST_LENGTH = 22;
// PostgreSQL refuses NUL, and UTF-8 cannot hold half of a surrogate pair.
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

export const digestOf = (text: string): string =>
  hash('sha256', text, 'base64url').slice(0, DIGEST_LENGTH);

/** The start of any text, in a form that any database takes. */
export const storable = (text: string, maxLength: number): string =>
  text.slice(0, maxLength).replace(UNSTORABLE, '\uFFFD');

/** Ordinary text is its own column. Any other ends in a digest, so that a filter stays exact. */
export function toColumn(text: string): string {
  if (storable(text, MAX_COLUMN_LENGTH) === text) return text;
  // As JSON, because UTF-8 turns every lone surrogate into the same character.
  return `${storable(text, MAX_COLUMN_LENGTH - DIGEST_LENGTH - 1)}~${digestOf(JSON.stringify(text))}`;
}

/** It leads with the subject, so that one index also finds a subject's events across tenants. */
export function laneOf({ key, subject }: WebhookEvent): string | undefined {
  if (subject === undefined) return undefined;
  return lanePrefixOf(subject) + key.split(':', 2).join(':');
}

export const lanePrefixOf = (subject: string): string => `${digestOf(toColumn(subject))}:`;

const rank = Buffer.alloc(24);

/** The event's place as hex text that sorts as the numbers do. */
export function rankOf(event: WebhookEvent): string {
  for (const [index, number] of placeOf(event).entries()) {
    // The bits of a positive double sort as it does. A negative one needs them all flipped.
    rank.writeDoubleBE(-Math.abs(number), index * 8);
    if (number < 0) rank.writeBigInt64BE(~rank.readBigInt64BE(index * 8), index * 8);
  }
  return rank.toString('hex').replace(/0+$/, '');
}
