import { createHmac, type KeyObject, timingSafeEqual } from 'node:crypto';
import type { Scheme } from './scheme.ts';

export type HmacKey = KeyObject | string | Uint8Array;

// Digests are compared in these, because allocating a Buffer takes as long as hashing half a
// kilobyte. Nothing asynchronous happens between a write and its comparison.
const pairOf = (bytes: number) => ({ expected: Buffer.alloc(bytes), given: Buffer.alloc(bytes) });
const SCRATCH = { sha1: pairOf(20), sha256: pairOf(32), sha512: pairOf(64) };
const HEX = /^[\da-fA-F]+$/;

export function computeHmac(
  { algorithm = 'sha256' }: Scheme,
  key: HmacKey,
  prefix: string,
  body: Uint8Array | string,
  encoding: 'hex' | 'base64' | 'binary',
): string {
  const hmac = createHmac(algorithm, key);
  if (prefix !== '') hmac.update(prefix);
  return hmac.update(body).digest(encoding);
}

/** Keeps the digests that are exactly well formed. Node's decoders skip what they dislike. */
export function wellFormed(scheme: Scheme, texts: readonly string[]): string[] {
  const { algorithm = 'sha256', encoding = 'hex' } = scheme;
  const { length } = SCRATCH[algorithm].given;
  return texts.filter((text) => {
    if (encoding === 'hex') return text.length === length * 2 && HEX.test(text);
    const bytes = Buffer.from(text, encoding);
    return bytes.length === length && bytes.toString(encoding) === text;
  });
}

export function matchesAny(
  scheme: Scheme,
  key: HmacKey,
  prefix: string,
  body: Uint8Array | string,
  digests: readonly string[],
): boolean {
  const { algorithm = 'sha256', encoding = 'hex' } = scheme;
  const { expected, given } = SCRATCH[algorithm];
  expected.write(computeHmac(scheme, key, prefix, body, 'binary'), 'binary');
  // A short write would leave part of an earlier digest in place.
  return digests.some(
    (digest) => given.write(digest, encoding) === given.length && timingSafeEqual(given, expected),
  );
}
