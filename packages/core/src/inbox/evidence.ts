import { createHash, type KeyObject } from 'node:crypto';
import { asTextOrBuffer } from '../lib/bytes.ts';
import { CREDENTIAL_HEADERS } from '../request/headers.ts';
import { storable } from './columns.ts';
import type { VerifiedDelivery } from './intake.ts';
import type { DeliveryRow } from './storage.ts';

const HIDDEN = '[secret]';
// A shorter secret can be part of an ordinary word, so it is hidden only where it stands alone.
const MIN_UNMISTAKABLE_LENGTH = 12;
const WORD = /[^\s/?&=]+/g;
const USER_AND_PASSWORD = /(?<=^\w+:\/\/)[^/?#]*@/;
const MAX_URL_LENGTH = 16_384;

const marks = new WeakMap<KeyObject, string>();

/** What is kept of a delivery: all of it, except its credentials. */
export function toDeliveryRow({
  rawBody,
  headers,
  url,
  secret,
  key,
}: VerifiedDelivery): DeliveryRow {
  const hide = hiderOf(secret);
  const kept = Object.entries(headers)
    // HTTP/2's pseudo-headers repeat the URL.
    .filter(([name]) => !CREDENTIAL_HEADERS.includes(name) && !name.startsWith(':'))
    .map(([name, value]) => [name, value && hide(value)]);
  return {
    url: url ? storable(hide(url).replace(USER_AND_PASSWORD, ''), MAX_URL_LENGTH) : null,
    headers: JSON.stringify(Object.fromEntries(kept)),
    secretMark: markOf(key),
    body: rawBody,
  };
}

function hiderOf(secret: unknown): (text: string) => string {
  const spellings = [secret].flat().flatMap((each) => {
    const text = storable(String(asTextOrBuffer(each)), Infinity);
    return [text, encodeURIComponent(text)];
  });
  return (text) => spellings.reduce(hide, text);
}

function hide(text: string, secret: string): string {
  if (!text.includes(secret)) return text;
  if (secret.length >= MIN_UNMISTAKABLE_LENGTH) return text.replaceAll(secret, HIDDEN);
  return text === secret ? HIDDEN : text.replace(WORD, (word) => (word === secret ? HIDDEN : word));
}

function markOf(key: KeyObject): string {
  const mark =
    marks.get(key) ?? createHash('sha256').update(key.export()).digest('hex').slice(0, 8);
  marks.set(key, mark);
  return mark;
}
