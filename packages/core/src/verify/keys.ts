import { createSecretKey, type KeyObject } from 'node:crypto';
import { isUint8Array } from 'node:util/types';
import type { Scheme } from './scheme.ts';

/** Turns a secret or a list of them into HMAC keys. Throws a TypeError that never shows one. */
export function toKeys(secret: unknown, scheme: Scheme): KeyObject[] {
  if (!Array.isArray(secret)) return [toKey(secret, scheme, '`secret`')];
  if (secret.length === 0) throw unfit('`secret`', 'is an empty list. Give at least one secret.');
  return Array.from(secret, (one, index) => toKey(one, scheme, `\`secret[${index}]\``));
}

function toKey(secret: unknown, scheme: Scheme, name: string): KeyObject {
  const bytes = isUint8Array(secret) ? secret : toBytes(secret, scheme, name);
  if (bytes.length === 0) throw unfit(name, 'holds no key, so anyone could sign with it.');
  return createSecretKey(bytes);
}

function toBytes(secret: unknown, scheme: Scheme, name: string): Uint8Array {
  if (secret === undefined || secret === null) {
    throw unfit(name, 'is missing. If it comes from the environment, is the variable set?');
  }
  if (typeof secret !== 'string') throw unfit(name, `must be text or bytes, got ${typeof secret}.`);
  if (secret.trim() === '') throw unfit(name, "is blank. Set it to the provider's signing secret.");
  if (secret.trim() !== secret) {
    throw unfit(name, 'starts or ends with whitespace, often a newline from a file. Trim it.');
  }
  return scheme.decodeKey?.(secret) ?? Buffer.from(secret);
}

function unfit(name: string, fault: string): TypeError {
  return new TypeError(`Hookonce: ${name} ${fault}`);
}
