import { createHmac, createSecretKey, type KeyObject, timingSafeEqual } from 'node:crypto';
import { aFunction, oneOf, type Rule } from '../lib/rules.ts';
import type { HmacOptions } from './scheme.ts';
import type { Signing } from './verifier.ts';

const DIGEST_BYTES = { sha1: 20, sha256: 32, sha512: 64 };
const HEX = /^[\da-fA-F]+$/;

export const HMAC_RULES: Record<keyof HmacOptions, Rule> = {
  algorithm: oneOf(...Object.keys(DIGEST_BYTES)),
  encoding: oneOf('hex', 'base64', 'base64url'),
  decodeKey: aFunction,
};

type Body = Buffer | string;

interface Hmac {
  toKey(secret: string | Buffer): KeyObject;
  isWellFormed(digest: unknown): digest is string;
  /** The key that made any of the digests, which must be well formed. */
  findSigner(
    keys: readonly KeyObject[],
    prefix: string,
    body: Body,
    digests: string[],
  ): KeyObject | undefined;
  /** The digests for a test delivery. */
  sign(signing: Signing, prefix: string, body: Body): string[];
}

export function createHmacCheck(scheme: HmacOptions): Hmac {
  const { algorithm = 'sha256', encoding = 'hex' } = scheme;
  const length = DIGEST_BYTES[algorithm];
  // Digests are compared in these, because allocating a Buffer takes as long as hashing half a
  // kilobyte. Nothing asynchronous happens between a write and its comparison.
  const [expected, given] = [Buffer.alloc(length), Buffer.alloc(length)];

  function start(key: KeyObject, prefix: string): ReturnType<typeof createHmac> {
    const hmac = createHmac(algorithm, key);
    return prefix === '' ? hmac : hmac.update(prefix);
  }

  // A short write would leave part of an earlier digest in place.
  const isExpected = (digest: string): boolean =>
    given.write(digest, encoding) === length && timingSafeEqual(given, expected);

  return {
    toKey: (secret) =>
      createSecretKey(
        typeof secret === 'string' ? (scheme.decodeKey?.(secret) ?? Buffer.from(secret)) : secret,
      ),
    // Exactly well formed: Node's decoders skip what they dislike.
    isWellFormed(digest): digest is string {
      if (typeof digest !== 'string') return false;
      if (encoding === 'hex') return digest.length === length * 2 && HEX.test(digest);
      const bytes = Buffer.from(digest, encoding);
      return bytes.length === length && bytes.toString(encoding) === digest;
    },
    findSigner(keys, prefix, body, digests) {
      for (const key of keys) {
        expected.write(start(key, prefix).update(body).digest('binary'), 'binary');
        if (digests.some(isExpected)) return key;
      }
      return undefined;
    },
    sign({ keys, signature }, prefix, body) {
      if (signature !== undefined) return signature === null ? [] : [signature];
      return keys.map((key) => start(key, prefix).update(body).digest(encoding));
    },
  };
}
