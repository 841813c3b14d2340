import { createHash, createHmac } from 'node:crypto';
import { createReceiver } from '@hookonce/core';
import { expect, test } from 'vitest';
import { acme } from './provider.ts';

const secret = 'the-example-secret';
const body = '{"id":"1","type":"invoice.paid"}';
const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

function token({ alg = 'HS256', key = secret, age = 0, signedBody = body }) {
  const sha256 = createHash('sha256').update(signedBody).digest('hex');
  const signed = `${encode({ alg })}.${encode({ iss: 'acme', iat: Math.floor(Date.now() / 1000) - age, sha256 })}`;
  return `${signed}.${alg === 'none' ? '' : createHmac('sha256', key).update(signed).digest('base64url')}`;
}

test.each([
  [{}, true],
  [{ key: 'another' }, false],
  [{ alg: 'none' }, false],
  [{ age: 600 }, false],
  [{ signedBody: '{}' }, false],
])('a token with %j passes: %s', async (changes, passes) => {
  const request = { headers: { 'acme-signature': token(changes) }, body };
  expect((await createReceiver({ provider: acme, secret }).verify(request)).ok).toBe(passes);
});
