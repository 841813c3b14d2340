import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  type KeyObject,
  randomBytes,
} from 'node:crypto';
import { isUint8Array } from 'node:util/types';
import type { Rule } from '../../lib/rules.ts';
import { changedRow, MissingKeyError } from './unreadable.ts';

export interface EncryptionOptions {
  /**
   * Encrypts what the inbox keeps: 32 random bytes, or their base64. In a list, the first key writes
   * and all of them read. Make one with `openssl rand -base64 32`.
   */
  encryptionKey?: string | Uint8Array | readonly (string | Uint8Array)[];
}

/** What a value is bound to. It opens only with the same. */
type Binding = readonly unknown[];

const CIPHER = 'aes-256-gcm';
const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const NONCES_AT_ONCE = 256;
const BASE64_KEY = /^[\w+/-]{43}=?$/;
const KEY_ID = /^[\da-f]{8}$/;

export const KEY_ID_LENGTH = 8;

function bytesOf(key: unknown): Uint8Array | undefined {
  if (isUint8Array(key)) return key.length === KEY_BYTES ? key : undefined;
  return typeof key === 'string' && BASE64_KEY.test(key.trim())
    ? Buffer.from(key.trim(), 'base64')
    : undefined;
}

const listOf = (keys: unknown): unknown[] => (Array.isArray(keys) ? [...keys] : [keys]);

/** An option that is there but `undefined` is an unset variable, and must not turn encryption off. */
export const encryptionRules = (options: unknown): Record<keyof EncryptionOptions, Rule> => ({
  encryptionKey: {
    expected:
      '32 bytes or their base64 (`openssl rand -base64 32`), or a list of one or more such keys',
    accepts: (value) => listOf(value).length > 0 && listOf(value).every(bytesOf),
    required: 'encryptionKey' in Object(options),
  },
});

/** Stored: this cannot change. */
const idOf = (key: KeyObject): string =>
  createHmac('sha256', key).update('hookonce key id').digest('hex').slice(0, KEY_ID_LENGTH);

/** An inbox's keys, of which there may be none. They must have passed `encryptionRules`. */
export class Keyring {
  /** The id of the key that writes. */
  readonly ownId: string | undefined;
  readonly #keys = new Map<string, KeyObject>();
  #nonces = Buffer.alloc(0);

  constructor(keys: EncryptionOptions['encryptionKey'] = []) {
    for (const given of listOf(keys)) {
      const key = createSecretKey(bytesOf(given) as Uint8Array);
      this.#keys.set(idOf(key), key);
    }
    [this.ownId] = this.#keys.keys();
  }

  has(keyId: string): boolean {
    return this.#keys.has(keyId);
  }

  /** The nonce, the ciphertext and the tag. */
  seal(plain: Uint8Array | string, binding: Binding): Buffer {
    // Asking for random bytes costs as much as encrypting a small body.
    if (this.#nonces.length === 0) this.#nonces = randomBytes(NONCE_BYTES * NONCES_AT_ONCE);
    const nonce = this.#nonces.subarray(0, NONCE_BYTES);
    this.#nonces = this.#nonces.subarray(NONCE_BYTES);

    const cipher = createCipheriv(CIPHER, this.#keys.get(this.ownId as string) as KeyObject, nonce);
    cipher.setAAD(Buffer.from(JSON.stringify(binding)));
    return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
  }

  open(keyId: string, sealed: Uint8Array, binding: Binding): Buffer {
    const key = this.#keys.get(keyId);
    if (!key) throw KEY_ID.test(keyId) ? new MissingKeyError(keyId) : changedRow();
    try {
      const nonce = sealed.subarray(0, NONCE_BYTES);
      const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES });
      decipher.setAAD(Buffer.from(JSON.stringify(binding)));
      decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
      const plain = decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES));
      decipher.final();
      return plain;
    } catch {
      throw changedRow();
    }
  }

  /** The key's id, a colon, and the sealed bytes in base64. */
  sealText(plain: string, binding: Binding): string {
    return `${this.ownId}:${this.seal(plain, binding).toString('base64')}`;
  }

  openText(sealed: string, binding: Binding): string {
    const bytes = Buffer.from(sealed.slice(KEY_ID_LENGTH + 1), 'base64');
    return this.open(keyIdOf(sealed), bytes, binding).toString();
  }
}

export const keyIdOf = (sealed: string): string => sealed.slice(0, KEY_ID_LENGTH);
