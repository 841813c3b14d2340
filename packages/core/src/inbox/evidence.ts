import { hash, type KeyObject } from 'node:crypto';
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

// A fixed secret's keys are made once, and so then is this.
const byKey = new WeakMap<KeyObject, { mark: string; spellings: string[] }>();

/** What is kept of a delivery: all of it, except its credentials. */
export function toDeliveryRow({
  rawBody,
  headers,
  url,
  secret,
  key,
}: VerifiedDelivery): DeliveryRow {
  const known = byKey.get(key) ?? { mark: markOf(key), spellings: spellingsOf(secret) };
  byKey.set(key, known);
  const hideAll = (text: string): string => known.spellings.reduce(hide, text);

  const kept: Record<string, string> = {};
  for (const [name, value] of Object.entries(headers)) {
    // HTTP/2's pseudo-headers repeat the URL.
    const isDropped = CREDENTIAL_HEADERS.includes(name) || name.startsWith(':');
    if (!isDropped && value !== undefined) kept[name] = hideAll(value);
  }
  return {
    url: url ? storable(hideAll(url).replace(USER_AND_PASSWORD, ''), MAX_URL_LENGTH) : null,
    headers: JSON.stringify(kept),
    secretMark: known.mark,
    body: rawBody,
  };
}

function spellingsOf(secret: unknown): string[] {
  const texts = [secret].flat().map((each) => storable(String(asTextOrBuffer(each)), Infinity));
  return [...new Set([...texts, ...texts.map(encodeURIComponent)])];
}

function hide(text: string, secret: string): string {
  if (!text.includes(secret)) return text;
  if (secret.length >= MIN_UNMISTAKABLE_LENGTH) return text.replaceAll(secret, HIDDEN);
  return text === secret ? HIDDEN : text.replace(WORD, (word) => (word === secret ? HIDDEN : word));
}

const markOf = (key: KeyObject): string => hash('sha256', key.export(), 'hex').slice(0, 8);
