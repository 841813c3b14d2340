import type { HeaderScheme } from '@hookonce/core';

const NAME = 'x-docuseal-signature';

/** The header reads `<unix>.<hex>`. */
export const scheme: HeaderScheme = {
  signs: 'body',
  header: 'X-Docuseal-Signature',
  read(headers) {
    const value = headers[NAME];
    if (!value) return undefined;
    const [timestamp, ...rest] = value.split('.');
    return { timestamp, digests: [rest.join('.')] };
  },
  write: ({ timestamp, digests }) => ({ [NAME]: `${timestamp}.${digests[0]}` }),
  signedPrefix: (timestamp) => `${timestamp}.`,
};
