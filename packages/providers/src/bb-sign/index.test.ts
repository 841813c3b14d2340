import { expect, it } from 'vitest';
import { endpoint } from '../../test/harness.ts';
import { bbSign } from './index.ts';

// The base case of bb-sign's published webhook-signature-vectors.json.
const secret = 'YmItc2lnbi10ZXN0LXNlY3JldC0zMi1ieXRlcyEhISE=';
const published = {
  headers: {
    'X-BBSign-Signature':
      't=1786000000,v1=04269e69f9dd67eba299d22efa0ab37abf2b69deb1d622cbe8be27121b0fe60b',
  },
  body: '{"id":"evt_1","type":"envelope.completed","apiVersion":"2026-08-09","createdAt":"2026-08-09T14:22:31Z","data":{}}',
};
const now = () => 1_786_000_005_000;

it("passes the vendor's vector with the secret's text as the key, and not decoded", async () => {
  const outcomeWith = (key) => endpoint(bbSign(), { secret: key, now }).deliver(published);
  expect(await outcomeWith(secret)).toBe('processed');
  expect(await outcomeWith(Buffer.from(secret, 'base64'))).toBe('signature_mismatch');
});

it('lets the payload win over the id and type headers', async () => {
  const { deliver, events } = endpoint(bbSign(), { secret, now });
  const claims = { 'X-BBSign-Event-Id': 'evt_2', 'X-BBSign-Event-Type': 'envelope.sent' };
  await deliver({ ...published, headers: { ...published.headers, ...claims } });
  expect(events).toMatchObject([{ id: 'evt_1', type: 'envelope.completed' }]);
});

it('verifies a signed empty body, and then refuses it as no event', async () => {
  const { deliver, sign } = endpoint(bbSign());
  expect(await deliver(sign({ body: '' }))).toBe('payload_invalid');
});
