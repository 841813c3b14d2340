import type { KeyObject } from 'node:crypto';

/** Text and bytes that are signed as if joined. */
export type Pieces = readonly (string | Uint8Array)[];

/** As text: the public key as its provider shows it, and the private key as PEM. */
export interface TestKeyPair {
  publicKey: string;
  privateKey: string;
}

/** An HMAC or a public-key signature, in one encoding. It passes over keys of another kind. */
export interface Algorithm {
  /** These throw a TypeError that does not show the secret. */
  toKey(secret: string | Buffer): KeyObject;
  toSigningKey(secret: string | Buffer): KeyObject;
  newKeyPair?: (() => TestKeyPair) | undefined;
  isWellFormed(digest: unknown): digest is string;
  /** The key that made any of the digests, which must be well formed. */
  findSigner(keys: readonly KeyObject[], content: Pieces, digests: string[]): KeyObject | undefined;
  sign(keys: readonly KeyObject[], content: Pieces): string[];
}

/** Node's decoders skip what they dislike, so the bytes must spell the same text again. */
export function decodeExactly(text: unknown, encoding: BufferEncoding): Buffer | undefined {
  if (typeof text !== 'string') return undefined;
  const bytes = Buffer.from(text, encoding);
  return bytes.toString(encoding) === (encoding === 'hex' ? text.toLowerCase() : text)
    ? bytes
    : undefined;
}
