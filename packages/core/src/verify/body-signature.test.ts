import { generateKeyPairSync, sign } from 'node:crypto';
import { expect, test } from 'vitest';
import { acme, receiverWith } from '../../test/acme.ts';
import { bodySignature } from '../index.ts';
import { signDelivery, testKeyPair } from '../testing.ts';

const providerOf = (algorithm) => acme({ scheme: bodySignature({ header: 'Sig', algorithm }) });
const PAIRS = {
  ed25519: generateKeyPairSync('ed25519'),
  'ecdsa-p256': generateKeyPairSync('ec', { namedCurve: 'P-256' }),
};
const der = ({ publicKey }) => publicKey.export({ type: 'spki', format: 'der' });

test.each(Object.entries(PAIRS))(
  '%s takes its key as PEM, base64 or bytes',
  async (algorithm, pair) => {
    const body = '{"id":"1","type":"a"}';
    const sig = sign(
      algorithm === 'ed25519' ? null : 'sha256',
      Buffer.from(body),
      pair.privateKey,
    ).toString('hex');
    const pem = pair.publicKey.export({ type: 'spki', format: 'pem' });
    for (const secret of [
      pem,
      pem.replaceAll('\n', '\r\n'),
      der(pair).toString('base64'),
      der(pair),
    ]) {
      const { verify } = receiverWith({ provider: providerOf(algorithm), secret });
      expect((await verify({ headers: { sig: sig.toUpperCase() }, body })).ok).toBe(true);
      expect((await verify({ headers: { sig }, body: `${body} ` })).error.code).toBe(
        'signature_mismatch',
      );
    }
  },
);

test.each([
  ['ed25519', der(PAIRS['ecdsa-p256'])],
  ['ed25519', Buffer.alloc(32)],
  ['ed25519', 'a-shared-secret'],
  ['ecdsa-p256', der(PAIRS.ed25519)],
  ['ecdsa-p256', der(generateKeyPairSync('ec', { namedCurve: 'P-384' }))],
])('%s refuses a key that does not fit (%#)', (algorithm, secret) => {
  expect(() => receiverWith({ provider: providerOf(algorithm), secret })).toThrow(
    /must be an? \S+ public key/,
  );
});

test('signing with the public key names the fix', () => {
  const provider = providerOf('ed25519');
  expect(() => signDelivery({ provider, secret: testKeyPair(provider).publicKey })).toThrow(
    /testKeyPair/,
  );
  expect(() => testKeyPair(acme())).toThrow(/needs no key pair/);
});
