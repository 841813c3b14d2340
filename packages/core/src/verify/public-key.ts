import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
  sign,
  verify,
} from 'node:crypto';
import { type Algorithm, decodeExactly, type Pieces } from './algorithm.ts';
import { bytesOfKey, isPem } from './keys.ts';
import type { PublicKeyOptions } from './scheme.ts';

interface Kind {
  name: string;
  hash: string | null;
  fits(key: KeyObject): boolean;
  isSignature(bytes: Buffer): boolean;
  generate(): KeyObject;
}

const DER_SEQUENCE = 0x30;
const ED25519_KEY_BYTES = 32;
// Each costs a pass over the body, and anyone can send many.
const MAX_SIGNATURES = 4;

export const PUBLIC_KEY_KINDS: Record<PublicKeyOptions['algorithm'], Kind> = {
  ed25519: {
    name: 'an Ed25519',
    hash: null,
    // Anyone can sign for the key of all zeros, which is a likely placeholder.
    fits: (key) =>
      key.asymmetricKeyType === 'ed25519' &&
      (key.type === 'private' || bytesOfKey(key).some(Boolean)),
    isSignature: ({ length }) => length === 64,
    generate: () => generateKeyPairSync('ed25519').privateKey,
  },
  'ecdsa-p256': {
    name: 'a P-256',
    hash: 'sha256',
    fits: (key) => key.asymmetricKeyDetails?.namedCurve === 'prime256v1',
    isSignature: (bytes) =>
      bytes[0] === DER_SEQUENCE && bytes[1] === bytes.length - 2 && bytes.length <= 72,
    generate: () => generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey,
  },
};

export function publicKeyAlgorithm(scheme: PublicKeyOptions): Algorithm {
  const { encoding = 'hex' } = scheme;
  const kind = PUBLIC_KEY_KINDS[scheme.algorithm];

  function importKey(read: () => KeyObject, advice: string): KeyObject {
    try {
      const key = read();
      if (kind.fits(key)) return key;
    } catch {
      // OpenSSL's message names no fix.
    }
    throw new TypeError(`Hookonce: \`secret\` must be ${kind.name} ${advice}`);
  }

  function readPublicKey(secret: string | Buffer): KeyObject {
    if (typeof secret === 'string' && isPem(secret)) return createPublicKey(secret);
    const bytes = Buffer.from(
      typeof secret === 'string'
        ? (scheme.decodeKey?.(secret) ?? Buffer.from(secret, 'base64'))
        : secret,
    );
    if (bytes.length !== ED25519_KEY_BYTES)
      return createPublicKey({ key: bytes, format: 'der', type: 'spki' });
    return createPublicKey({
      key: { kty: 'OKP', crv: 'Ed25519', x: bytes.toString('base64url') },
      format: 'jwk',
    });
  }

  return {
    toKey: (secret) =>
      importKey(() => readPublicKey(secret), 'public key, as the provider shows it or as PEM.'),
    toSigningKey: (secret) =>
      importKey(
        () => createPrivateKey(secret),
        'private key, as PEM, to sign with. testKeyPair() and `hookonce keygen` make one.',
      ),
    newKeyPair() {
      const privateKey = kind.generate();
      const bytes = bytesOfKey(createPublicKey(privateKey));
      return {
        publicKey: scheme.encodeKey?.(bytes) ?? bytes.toString('base64'),
        privateKey: String(privateKey.export({ type: 'pkcs8', format: 'pem' })).trim(),
      };
    },
    isWellFormed(digest): digest is string {
      const bytes = decodeExactly(digest, encoding);
      return bytes !== undefined && kind.isSignature(bytes);
    },
    findSigner(keys, content, digests) {
      const message = join(content);
      const signatures = digests
        .slice(0, MAX_SIGNATURES)
        .map((each) => Buffer.from(each, encoding));
      return keys
        .filter(kind.fits)
        .find((key) => signatures.some((each) => verify(kind.hash, message, key, each)));
    },
    sign: (keys, content) =>
      keys.filter(kind.fits).map((key) => sign(kind.hash, join(content), key).toString(encoding)),
  };
}

const join = (content: Pieces): Buffer =>
  Buffer.concat(content.map((piece) => (typeof piece === 'string' ? Buffer.from(piece) : piece)));
