import { createHmac, type KeyObject, timingSafeEqual } from 'node:crypto';
import type { Scheme } from './scheme.ts';

const DIGEST_BYTES = { sha1: 20, sha256: 32, sha512: 64 };

export function computeHmac(
  { algorithm = 'sha256' }: Scheme,
  key: KeyObject | string | Uint8Array,
  prefix: string,
  body: Uint8Array | string,
): Buffer {
  const hmac = createHmac(algorithm, key);
  if (prefix !== '') hmac.update(prefix);
  return hmac.update(body).digest();
}

/** Keeps the digests that are exactly well formed. `Buffer.from` alone skips what it dislikes. */
export function decodeDigests(scheme: Scheme, texts: readonly string[]): Buffer[] {
  const { algorithm = 'sha256', encoding = 'hex' } = scheme;
  const digests: Buffer[] = [];
  for (const text of texts) {
    const digest = Buffer.from(text, encoding);
    const canonical = encoding === 'hex' ? text.toLowerCase() : text;
    if (digest.length === DIGEST_BYTES[algorithm] && digest.toString(encoding) === canonical) {
      digests.push(digest);
    }
  }
  return digests;
}

export function matchesAny(expected: Buffer, digests: readonly Buffer[]): boolean {
  return digests.some((digest) => timingSafeEqual(digest, expected));
}
