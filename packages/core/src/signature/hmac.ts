import { createHmac, type KeyObject, timingSafeEqual } from 'node:crypto';
import type { Scheme } from './scheme.ts';

export type HmacKey = KeyObject | string | Uint8Array;

// The expected digest is written here, because `digest()` takes longer to allocate a Buffer than
// to hash half a kilobyte. Nothing asynchronous happens between the write and the comparison.
const EXPECTED = { sha1: Buffer.alloc(20), sha256: Buffer.alloc(32), sha512: Buffer.alloc(64) };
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

/** Keeps the digests that are exactly well formed. `Buffer.from` alone skips what it dislikes. */
export function decodeDigests(scheme: Scheme, texts: readonly string[]): Buffer[] {
  const { algorithm = 'sha256', encoding = 'hex' } = scheme;
  const { length } = EXPECTED[algorithm];
  const digests: Buffer[] = [];
  for (const text of texts) {
    const digest = Buffer.from(text, encoding);
    const isExact =
      encoding === 'hex'
        ? text.length === length * 2 && HEX.test(text)
        : digest.length === length && digest.toString(encoding) === text;
    if (isExact) digests.push(digest);
  }
  return digests;
}

export function matchesAny(
  scheme: Scheme,
  key: HmacKey,
  prefix: string,
  body: Uint8Array | string,
  digests: readonly Buffer[],
): boolean {
  const expected = EXPECTED[scheme.algorithm ?? 'sha256'];
  expected.write(computeHmac(scheme, key, prefix, body, 'binary'), 'binary');
  return digests.some((digest) => timingSafeEqual(digest, expected));
}
