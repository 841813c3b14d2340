import type { HeaderScheme } from '@hookonce/core';

const VERSION = 'v1,';
// Supabase shows the version before the secret.
const SECRET_PREFIX = /^(v1,)?(whsec_)?/;
const BASE64 = /^[A-Za-z0-9+/]+={0,2}$/;

export const scheme: HeaderScheme = {
  signs: 'body',
  header: 'webhook-signature',
  encoding: 'base64',
  read(headers) {
    const family = headers['webhook-signature'] ? 'webhook' : 'svix';
    const signatures = headers[`${family}-signature`];
    if (!signatures) return undefined;
    return {
      digests: signatures
        .split(' ')
        .filter((signature) => signature.startsWith(VERSION))
        .map((signature) => signature.slice(VERSION.length)),
      timestamp: headers[`${family}-timestamp`],
      id: headers[`${family}-id`],
    };
  },
  write: ({ digests, timestamp, id }) => ({
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': digests.map((digest) => VERSION + digest).join(' '),
  }),
  signedPrefix: (timestamp, id) => `${id}.${timestamp}.`,
  decodeKey(secret) {
    const encoded = secret.replace(SECRET_PREFIX, '');
    // `Buffer.from` alone would skip what is not base64, and make a wrong key of the rest.
    if (BASE64.test(encoded)) return Buffer.from(encoded, 'base64');
    throw new TypeError(
      'Hookonce: a Standard Webhooks `secret` is base64, alone or after `whsec_` or `v1,whsec_`. ' +
        adviceFor(secret),
    );
  },
};

function adviceFor(secret: string): string {
  if (/^(v\d+a,)?wh[ps]k_/.test(secret)) return 'This is an asymmetric key. Use the symmetric one.';
  if (/[|,\s]/.test(secret.replace(SECRET_PREFIX, ''))) return 'Pass several secrets as a list.';
  if (secret.includes('whsec_')) return 'Copy it again, with nothing around it.';
  return 'If the sender uses the text itself as the key, pass it as bytes: Buffer.from(secret).';
}
