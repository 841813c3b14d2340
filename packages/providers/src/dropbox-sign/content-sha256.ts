import type { RequestScheme } from '@hookonce/core';

const NAME = 'content-sha256';
const DIGEST_BYTES = 32;

/** An HMAC of the form's `json` field. */
export const contentSha256: RequestScheme = {
  signs: 'request',
  header: 'Content-Sha256',
  covers: ['body'],
  signsUnwrapped: true,
  read({ headers }) {
    const value = headers[NAME];
    if (!value) return undefined;
    // Base64 of the hex text is assumed, so base64 of the digest itself is read too.
    const bytes = Buffer.from(value, 'base64');
    return { digests: [bytes.toString(bytes.length === DIGEST_BYTES ? 'hex' : 'latin1')] };
  },
  write: ({ digests: [digest = ''] }) => ({ headers: { [NAME]: btoa(digest) } }),
  content: ({ body }) => [body],
};
