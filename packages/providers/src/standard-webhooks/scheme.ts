import type { HeaderScheme } from '@hookonce/core';
import { layout } from './layout.ts';

// Supabase shows the version before the secret.
const SECRET_PREFIX = /^(v1,)?(whsec_)?/;
const BASE64 = /^[A-Za-z0-9+/]+={0,2}$/;

export const scheme: HeaderScheme = {
  signs: 'body',
  header: 'webhook-signature',
  encoding: 'base64',
  ...layout('v1'),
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
  if (secret.includes('whsk_')) return 'This is a private key. Use the public one, `whpk_`.';
  if (secret.includes('whpk_'))
    return 'A public key is `whpk_` and 32 bytes in base64. It cannot sign.';
  if (/[|,\s]/.test(secret.replace(SECRET_PREFIX, ''))) return 'Pass several secrets as a list.';
  if (secret.includes('whsec_')) return 'Copy it again, with nothing around it.';
  return 'If the sender uses the text itself as the key, pass it as bytes: Buffer.from(secret).';
}
