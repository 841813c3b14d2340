import { expect, test } from 'vitest';
import { bodyHmac, createReceiver, defineProvider } from '../index.ts';

// The digests are from Python's hmac module, keyed with "key".
const body = '{"id":"1","type":"a"}';
const SHA256 = 'j1T7D51LuaCf4LPiOMMQ+ClqKLqCYXRkd7oiP9lCWag=';

async function verdict(options, headers, now = Date.now) {
  const scheme = bodyHmac({ header: 'Sig', ...options });
  const provider = defineProvider({ name: 'acme', scheme, id: 'id', type: 'type' });
  const result = await createReceiver({ provider, secret: 'key', now }).verify({ headers, body });
  return result.ok ? 'ok' : result.error.code;
}

test.each([
  ['sha1', 'p0UQl9FcSUjKfuk9HLdPN/6Bmhg='],
  ['sha256', SHA256],
  [
    'sha512',
    'j9L/n979CjWDQ99jqOrSmC8vVtSFP9gF3V3KvcxYKh1TYHgN38HnAxM21WD9hszu0/JPG9yG+hUpOvuzMHJdrA==',
  ],
])('%s verifies in base64 and in hex', async (algorithm, sig) => {
  expect(await verdict({ algorithm, encoding: 'base64' }, { sig })).toBe('ok');
  const hex = Buffer.from(sig, 'base64').toString('hex');
  expect(await verdict({ algorithm, prefix: 'h=' }, { sig: `h=${hex}` })).toBe('ok');
  expect(await verdict({ algorithm, prefix: 'h=' }, { sig: hex })).toBe('signature_malformed');
});

test.each([`${SHA256}zz`, `!${SHA256}`, SHA256.replace('ag=', 'ah=')])(
  'base64 that only decodes to the digest is malformed: %s',
  async (sig) => {
    expect(await verdict({ encoding: 'base64' }, { sig })).toBe('signature_malformed');
  },
);

test('a timestamp header must be present, fresh and signed', async () => {
  const options = { timestampHeader: 'Time', signedPrefix: (time) => `v0:${time}:` };
  const sig = '3dafac96a62f13517be0d05608f5fb9864ff466db96baec73e6905305bcd5375';
  const sentAt = (time) => verdict(options, { sig, time }, () => 1_790_000_000_000);
  expect(await sentAt('1790000000')).toBe('ok');
  expect(await sentAt('1790000001')).toBe('signature_mismatch');
  expect(await sentAt('1790000301')).toBe('timestamp_out_of_range');
  expect(await sentAt(undefined)).toBe('signature_malformed');
});
