import { createHmac } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { verifyWebhookSignature } from './verify-webhook-signature.ts';

// The secret looks like base64 and is used as text. The digests are from Python's hmac module.
const SECRET = 'aG9va29uY2UtdmVjdG9yLXNlY3JldA==';
const T = 1_790_000_000;
const BODY = '{"id":"evt-1","type":"envelope.completed"}';
const GOOD = '774cc92d65fad29dbed094a96ba852dab2d4a7cab99975c671b2b05ad3a3c61a';
const OTHER = '341f7f54c37dee18edf5671b4e71f2d84859a7f1003c14843e44954906799d29';
const OF_EMPTY = '8779fb8f04f339d49d357cbe76097807551b7ac5d41a59afd143362b2abeeda9';
const OF_NON_ASCII = '38a71993e8340180d9fae9638ac7e481ecf66430b8e3220e787b57dc8f8bfd87';
const OF_HUGE_T = 'a0ba9c347c49364d705a6798dfac7b21501611330f2bcc401179f9cfeb97da03';
const BY_DECODED_KEY = '20e1b289718539e69d0d048b86a735387612ab7ad4d7b95029754356a0fe2de3';

function verify(changes) {
  const valid = { header: `t=${T},v1=${GOOD}`, body: BODY, secret: SECRET, nowSeconds: T + 60 };
  const { header, body, secret, ...options } = { ...valid, ...changes };
  return verifyWebhookSignature(header, Buffer.from(body), secret, options);
}

describe("bb-sign's 16 required cases", () => {
  test.each([
    ['valid signature, fresh timestamp', true, {}],
    ['valid, at exactly +300s', true, { nowSeconds: T + 300 }],
    ['valid, at +301s', false, { nowSeconds: T + 301 }],
    ['valid, at -301s', false, { nowSeconds: T - 301 }],
    ['tampered body, one byte changed', false, { body: BODY.replace('1', '2') }],
    ['wrong secret', false, { secret: 'other' }],
    ['two v1 values, second one correct', true, { header: `t=${T},v1=${OTHER},v1=${GOOD}` }],
    ['unknown scheme v2= alongside valid v1', true, { header: `t=${T},v2=a=b,v1=${GOOD}` }],
    ['header with whitespace after commas', true, { header: `t=${T}, \tv1=${GOOD}` }],
    ['missing header', false, { header: undefined }],
    ['missing t', false, { header: `v1=${GOOD}` }],
    ['v1 not hex', false, { header: `t=${T},v1=${'g'.repeat(64)}` }],
    ['v1 wrong length', false, { header: `t=${T},v1=${GOOD.slice(0, 62)}` }],
    ['empty body', true, { header: `t=${T},v1=${OF_EMPTY}`, body: '' }],
    [
      'body with non-ASCII UTF-8',
      true,
      { header: `t=${T},v1=${OF_NON_ASCII}`, body: '{"title":"Contrato de señal ✍"}' },
    ],
    [
      't out of numeric range',
      false,
      { header: `t=${'9'.repeat(20)},v1=${OF_HUGE_T}`, nowSeconds: 1e20 },
    ],
  ])('%s: %s', (_, expected, changes) => {
    expect(verify(changes)).toBe(expected);
  });
});

test('text is text and bytes are bytes', () => {
  const header = `t=${T},v1=${BY_DECODED_KEY}`;
  expect(verify({ header })).toBe(false);
  expect(verify({ header, secret: Buffer.from(SECRET, 'base64') })).toBe(true);
});

test('the three-argument form uses the real clock', () => {
  const t = Math.floor(Date.now() / 1000);
  const digest = createHmac('sha256', SECRET).update(`${t}.${BODY}`).digest('hex');
  expect(verifyWebhookSignature(`t=${t},v1=${digest}`, BODY, SECRET)).toBe(true);
});

test('no tolerance or clock switches freshness off', () => {
  expect(verify({ toleranceSeconds: 0, nowSeconds: T })).toBe(true);
  expect(verify({ toleranceSeconds: 0, nowSeconds: T + 1 })).toBe(false);
  expect(verify({ toleranceSeconds: Number.NaN })).toBe(false);
  expect(verify({ nowSeconds: Number.NaN })).toBe(false);
});

test('an empty secret verifies nothing', () => {
  const digest = createHmac('sha256', '').update(`${T}.${BODY}`).digest('hex');
  expect(verify({ header: `t=${T},v1=${digest}`, secret: '' })).toBe(false);
});

test('a character whose low byte is a hex digit is not one', () => {
  expect(verify({ header: `t=${T},v1=\u0137${GOOD.slice(1)}` })).toBe(false);
});

describe('properties', () => {
  const check = (...args) => fc.assert(fc.property(...args), { seed: 20_261_225, numRuns: 500 });

  test('it never throws, whatever it is given', () => {
    const pieces = fc.constantFrom('t', 'v1', '=', ',', ' ', `${T}`, OTHER, '\0', '-', 'é');
    const header = fc.oneof(fc.anything(), fc.string({ unit: pieces, maxLength: 12 }));
    const or = (usual) => fc.oneof(fc.constant(usual), fc.anything({ withBigInt: true }));
    check(header, or(BODY), or(SECRET), or({ nowSeconds: T }), (...args) => {
      expect(verifyWebhookSignature(...args)).toBe(false);
    });
  });

  test('any change to the body, the time or the digest is refused', () => {
    const change = fc.tuple(fc.nat(), fc.integer({ min: 1, max: 255 }));
    const flipped = (bytes, [at, mask]) =>
      Buffer.from(bytes.map((byte, index) => (index === at % bytes.length ? byte ^ mask : byte)));

    check(fc.uint8Array({ minLength: 1 }), change, (body, [at, mask]) => {
      const digest = createHmac('sha256', SECRET).update(`${T}.`).update(body).digest();
      const header = (t, bytes) => `t=${t},v1=${bytes.toString('hex')}`;
      expect(verify({ body, header: header(T, digest) })).toBe(true);
      expect(verify({ body: flipped(body, [at, mask]), header: header(T, digest) })).toBe(false);
      expect(verify({ body, header: header(T + mask, digest) })).toBe(false);
      expect(verify({ body, header: header(`0${T}`, digest) })).toBe(false);
      expect(verify({ body, header: header(T, flipped(digest, [at, mask])) })).toBe(false);
    });
  });
});
