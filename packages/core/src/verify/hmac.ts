import { createHmac, createSecretKey, type KeyObject, timingSafeEqual } from 'node:crypto';
import { aFunction, oneOf, type Rule } from '../lib/rules.ts';
import { type Algorithm, decodeExactly, type Pieces } from './algorithm.ts';
import type { HmacOptions } from './scheme.ts';

const DIGEST_BYTES = { sha1: 20, sha256: 32, sha512: 64 };
const HEX = /^[\da-fA-F]+$/;

export const HMAC_RULES: Record<keyof HmacOptions, Rule> = {
  algorithm: oneOf(...Object.keys(DIGEST_BYTES)),
  encoding: oneOf('hex', 'base64', 'base64url'),
  decodeKey: aFunction,
};

export function hmacAlgorithm(scheme: HmacOptions): Algorithm {
  const { algorithm = 'sha256', encoding = 'hex' } = scheme;
  const length = DIGEST_BYTES[algorithm];
  // Digests are compared in these, because allocating a Buffer takes as long as hashing half a
  // kilobyte. Nothing asynchronous happens between a write and its comparison.
  const [expected, given] = [Buffer.alloc(length), Buffer.alloc(length)];

  function hmacOf(key: KeyObject, content: Pieces): ReturnType<typeof createHmac> {
    const hmac = createHmac(algorithm, key);
    for (const piece of content) hmac.update(piece);
    return hmac;
  }

  const toKey = (secret: string | Buffer): KeyObject =>
    createSecretKey(
      typeof secret === 'string' ? (scheme.decodeKey?.(secret) ?? Buffer.from(secret)) : secret,
    );

  // A short write would leave part of an earlier digest in place.
  const isExpected = (digest: string): boolean =>
    given.write(digest, encoding) === length && timingSafeEqual(given, expected);

  return {
    toKey,
    toSigningKey: toKey,
    isWellFormed(digest): digest is string {
      if (typeof digest !== 'string') return false;
      if (encoding === 'hex') return digest.length === length * 2 && HEX.test(digest);
      return decodeExactly(digest, encoding)?.length === length;
    },
    findSigner(keys, content, digests) {
      for (const key of keys) {
        // Anyone could make an HMAC with a public key.
        if (key.type !== 'secret') continue;
        expected.write(hmacOf(key, content).digest('binary'), 'binary');
        if (digests.some(isExpected)) return key;
      }
      return undefined;
    },
    sign: (keys, content) =>
      keys.flatMap((key) => (key.type === 'secret' ? hmacOf(key, content).digest(encoding) : [])),
  };
}
