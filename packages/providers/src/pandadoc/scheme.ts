import type { RequestScheme } from '@hookonce/core';

/** An HMAC of the body, in the query. The URL itself is not signed. */
export const scheme: RequestScheme = {
  signs: 'request',
  query: 'signature',
  covers: ['body'],
  read({ query }) {
    const digests = new URLSearchParams(query).getAll('signature');
    return digests.length > 0 ? { digests } : undefined;
  },
  write: ({ digests: [signature = ''] }) => ({ query: { signature } }),
  content: ({ body }) => [body],
};
