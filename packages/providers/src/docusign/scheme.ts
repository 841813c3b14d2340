import type { HeaderScheme } from '@hookonce/core';

const NUMBERED_HEADER = /^x-docusign-signature-\d+$/;

/** One numbered header for each of the account's keys. */
export const scheme: HeaderScheme = {
  signs: 'body',
  header: 'X-DocuSign-Signature-1',
  hint: 'Check that the Connect configuration includes an HMAC signature.',
  encoding: 'base64',
  read(headers) {
    const digests = Object.entries(headers).flatMap(([name, value]) =>
      value && NUMBERED_HEADER.test(name) ? [value] : [],
    );
    return digests.length > 0 ? { digests } : undefined;
  },
  write: ({ digests }) =>
    Object.fromEntries(
      digests.map((digest, index) => [`x-docusign-signature-${index + 1}`, digest]),
    ),
};
