import { createHash } from 'node:crypto';

const MAX_PART_LENGTH = 128;
const NEEDS_ESCAPE = /[^\w.-]/;
const KEY = /^[\w.%~-]{1,128}:[\w.%~-]{0,128}:[\w.%~-]{1,128}(:[\w-]{43})?$/;
const ENCODED_PART = /^(([\w.-]|%[\dA-F]{2}|%u[\dA-F]{4})*|~[\w-]{43})$/;
const EVERY_ESCAPE = new RegExp(NEEDS_ESCAPE, 'g');

/**
 * Joins the parts of a dedupe key so that no two sets collide. Whatever goes in, what comes out is
 * at most 512 characters of printable ASCII, so no store has to think about NUL or index limits.
 * Keys are stored: this encoding cannot change.
 */
export function keysIn(namespace: string): (tenant: string | undefined, id: string) => string {
  const prefix = `${encodeKeyPart(namespace)}:`;
  return (tenant, id) => `${prefix}${tenant ? encodeKeyPart(tenant) : ''}:${encodeKeyPart(id)}`;
}

/** Ties a key to the content, for ids that a sender does not sign. */
export function bindKey(key: string, type: string, json: string): string {
  const content = createHash('sha256')
    .update(`${encodeKeyPart(type)}:`)
    .update(json);
  return `${key}:${content.digest('base64url')}`;
}

/** Whether the key went through `bindKey`. */
export const isBoundKey = (key: string): boolean => key.split(':').length > 3;

export type EventOrKey = string | { key: string; subject?: string | undefined };

/** The key of an event, or a key as it is. Throws for anything else, such as an event's id. */
export function keyOf(eventOrKey: EventOrKey): string {
  const key = typeof eventOrKey === 'string' ? eventOrKey : eventOrKey?.key;
  if (typeof key === 'string' && KEY.test(key)) return key;
  throw new TypeError(
    'Hookonce: expected an event or its `key`, which has the form namespace:tenant:id.',
  );
}

/**
 * Says why an endpoint cannot have made this key, or nothing if it can. `isBound` is whether its
 * keys go through `bindKey`.
 */
export function faultOfKey(
  key: string,
  endpoint: { namespace: string; hasTenants: boolean; isBound: boolean },
): string | undefined {
  const [namespace, tenant, id, digest] = key.split(':');
  const ours = encodeKeyPart(endpoint.namespace);
  if (namespace !== ours) return `start with "${ours}:"`;
  if (Boolean(tenant) !== endpoint.hasTenants) {
    return `have ${endpoint.hasTenants ? "the tenant's id" : 'nothing'} between the first two colons`;
  }
  if (Boolean(digest) !== endpoint.isBound) {
    return endpoint.isBound ? 'end in a digest of the payload' : 'end in the id';
  }
  const isEncoded = [tenant, id].every((part = '') => ENCODED_PART.test(part));
  return isEncoded ? undefined : 'have % and ~ escaped';
}

export function encodeKeyPart(part: string): string {
  if (part.length <= MAX_PART_LENGTH) {
    const escaped = NEEDS_ESCAPE.test(part) ? part.replace(EVERY_ESCAPE, escapeCodeUnit) : part;
    if (escaped.length <= MAX_PART_LENGTH) return escaped;
  }
  // UTF-16, because UTF-8 turns every lone surrogate into the same character.
  return `~${createHash('sha256').update(part, 'utf16le').digest('base64url')}`;
}

function escapeCodeUnit(unit: string): string {
  const hex = unit.charCodeAt(0).toString(16).toUpperCase();
  return hex.length <= 2 ? `%${hex.padStart(2, '0')}` : `%u${hex.padStart(4, '0')}`;
}
