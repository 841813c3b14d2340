import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { acme, receiverWith, SECRET } from '../../test/acme.ts';
import { signDelivery } from '../testing.ts';

const hex = (secret, text) => createHmac('sha256', secret).update(text).digest('hex');

test('it signs with every secret at the given time', () => {
  const options = { provider: acme(), secret: ['a', 'b'], timestamp: 5, payload: { n: 1 } };
  expect(signDelivery(options)).toEqual({
    body: '{"n":1}',
    headers: {
      'content-type': 'application/json',
      'acme-signature': `t=5,v1=${hex('a', '5.{"n":1}')},v1=${hex('b', '5.{"n":1}')}`,
    },
  });
});

test('a body is signed byte for byte, JSON or not', () => {
  const body = Buffer.from([0xff, 0x0d, 0x0a]);
  const signed = signDelivery({ provider: acme(), secret: 'a', timestamp: 5, body });
  expect(signed.body).toBe(body);
  const digest = hex('a', Buffer.concat([Buffer.from('5.'), body]));
  expect(signed.headers['acme-signature']).toBe(`t=5,v1=${digest}`);
});

test.each([
  { id: 'meta.id', type: 'meta.kind' },
  { id: { header: 'X-Id' }, type: { header: 'X-Type' } },
])('a provider without samples gets its id and type at %j', async (fields) => {
  const provider = acme(fields);
  const signed = signDelivery({ provider, secret: SECRET, id: '7', type: 'paid' });
  const { event } = await receiverWith({ provider }).verify(signed);
  expect(event).toMatchObject({ id: '7', type: 'paid' });
});

test('each delivery is a new event unless an id is given', () => {
  const sign = () => signDelivery({ provider: acme(), secret: SECRET }).body;
  expect(sign()).not.toBe(sign());
});
