import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { acme, delivery, receiverWith, SECRET } from '../../test/acme.ts';
import { bodyHmac, bodySignature, timestampedHmac } from '../index.ts';
import { signDelivery } from '../testing.ts';

const scheme = timestampedHmac({ header: 'Acme-Signature' });

test.each([
  ['a scheme of no kind', { scheme: { header: 'X-Sig' } }, /`scheme`.* must be a scheme/],
  ['a scheme of a new kind', { scheme: { ...scheme, signs: 'url' } }, /must be a scheme/],
  ['an unknown algorithm', { scheme: { ...scheme, algorithm: 'sha384' } }, /`algorithm`/],
  ['an unknown encoding', { scheme: { ...scheme, encoding: 'base32' } }, /`encoding`/],
  ['a scheme without `read`', { scheme: { ...scheme, read: undefined } }, /`read`/],
  ['`verify` on the scheme', { scheme: { ...scheme, verify: () => false } }, /no option `verify`/],
  ['`verify` on the provider', { verify: () => false }, /no option `verify`/],
  [
    'an unsigned payload without the opt-in',
    { scheme: { signs: 'fields', digestPath: 'hash', signedText: () => '' } },
    /allowUnsignedPayload/,
  ],
])('%s throws at start-up, in a provider that was spread', (_, change, message) => {
  const provider = { ...acme(), ...change };
  expect(() => receiverWith({ provider })).toThrow(message);
  expect(() => signDelivery({ provider, secret: SECRET })).toThrow(message);
});

test('a note on a provider is reported, and does no harm', async () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  const { handle } = receiverWith({ provider: { ...acme(), owner: 'billing' } });
  expect(warn.mock.calls[0][1]).toMatchObject({ code: 'HOOKONCE_UNKNOWN_OPTION' });
  expect((await handle(delivery(), () => {})).status).toBe(200);
});

test('a provider may be an instance of a class', async () => {
  class Acme {
    name = 'acme';
    scheme = scheme;
    type = 'type';
    #prefix = 'acme-';
    id({ id }) {
      return this.#prefix + id;
    }
  }
  const { event } = await receiverWith({ provider: new Acme() }).verify(delivery());
  expect(event.id).toBe('acme-1');
});

test('whatever is done to a definition, an unsigned request never reaches a handler', async () => {
  vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  const FORGED = '0'.repeat(64);
  const now = String(Math.floor(Date.now() / 1000));
  const schemes = [
    scheme,
    bodyHmac({ header: 'Acme-Signature' }),
    { signs: 'fields', digestPath: 'hash', signedText: ({ id }) => id },
    { signs: 'nothing', header: 'Acme-Signature' },
    {
      ...scheme,
      or: bodySignature({
        header: 'Acme-Signature',
        timestampHeader: 'Time',
        algorithm: 'ed25519',
      }),
    },
    {
      signs: 'request',
      header: 'Acme-Signature',
      covers: ['body'],
      read: () => ({ digests: [FORGED] }),
      write: () => ({}),
      content: ({ body }) => [body],
    },
  ];
  const names = new Set([
    ...schemes.flatMap(Object.keys),
    ...['verify', 'covers', 'decodeKey', 'id', 'type', 'format', 'handshake', 'pingType'],
    ...['scheme', 'allowUnsignedPayload', 'allowMissingType', 'isUnsignedProbe', 'then'],
    ...['challenge', 'success', 'split', 'urls', 'timePath', 'signsUnwrapped', 'query'],
  ]);
  const result = fc.oneof(
    fc.constantFrom(undefined, null, true, false, '', 'body', 'fields', 'sha1', 'hash', [], {}),
    fc
      .constantFrom([], [''], [FORGED], [undefined])
      .map((digests) => ({ digests, timestamp: now })),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const value = fc.oneof(
    result,
    result.map((returned) => () => returned),
    result.map((returned) => async () => returned),
  );
  const change = fc.record({
    isOfScheme: fc.boolean(),
    isAfterStart: fc.boolean(),
    name: fc.constantFrom(...names),
    value,
  });
  const headers = fc.constantFrom(
    ...[undefined, '', FORGED, `t=${now}`, `t=${now},v1=${FORGED}`].map((signature) => ({
      'acme-signature': signature,
    })),
  );

  let started = 0;
  async function isRefused(base, changes, headers, hash) {
    const ownScheme = { ...base };
    const provider = { ...acme(), scheme: ownScheme, allowUnsignedPayload: true };
    const apply = (isAfterStart) => {
      for (const each of changes.filter((one) => one.isAfterStart === isAfterStart)) {
        (each.isOfScheme ? ownScheme : provider)[each.name] = each.value;
      }
    };
    apply(false);
    let receiver: ReturnType<typeof receiverWith>;
    try {
      receiver = receiverWith({ provider });
    } catch (error) {
      return error instanceof TypeError;
    }
    started++;
    apply(true);
    const handler = vi.fn();
    const request = { headers, body: JSON.stringify({ id: '1', type: 'a', hash }) };
    await receiver.handle(request, handler);
    return handler.mock.calls.length === 0 && !(await receiver.verify(request)).ok;
  }

  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...schemes),
      fc.array(change, { minLength: 1, maxLength: 4 }),
      headers,
      fc.constantFrom(undefined, '', FORGED, true),
      isRefused,
    ),
    { seed: 9, numRuns: 2000 },
  );
  expect(started).toBeGreaterThan(500);
});
