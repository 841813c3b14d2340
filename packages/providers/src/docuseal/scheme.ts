import type { HeaderScheme } from '@hookonce/core';

const NAME = 'x-docuseal-signature';

/** The header reads `<unix>.<hex>`. */
export const scheme: HeaderScheme = {
  signs: 'body',
  header: 'X-Docuseal-Signature',
  hint: "DocuSeal's test button sends no signature, so try a real event. Otherwise check `provider`.",
  read(headers) {
    const value = headers[NAME];
    if (!value) return undefined;
    const [timestamp, ...rest] = value.split('.');
    return { timestamp, digests: [rest.join('.')] };
  },
  write: ({ timestamp, digests }) => ({ [NAME]: `${timestamp}.${digests[0]}` }),
  signedPrefix: (timestamp) => `${timestamp}.`,
};
