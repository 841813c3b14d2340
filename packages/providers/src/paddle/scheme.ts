import type { HeaderScheme } from '@hookonce/core';

const NAME = 'paddle-signature';

/** The header reads `ts=<unix>;h1=<hex>`, with another `h1` while a secret rotates. */
export const scheme: HeaderScheme = {
  signs: 'body',
  header: 'Paddle-Signature',
  hint: 'Paddle Classic signs in another way, and is not supported.',
  read(headers) {
    const elements = headers[NAME]?.split(';').map((element) => element.trim());
    const valuesOf = (label: string): string[] =>
      elements?.filter((each) => each.startsWith(label)).map((each) => each.slice(label.length)) ??
      [];
    // Two times are joined into text that is no time.
    return elements?.[0]
      ? { timestamp: valuesOf('ts=').join(), digests: valuesOf('h1=') }
      : undefined;
  },
  write: ({ timestamp, digests }) => ({
    [NAME]: [`ts=${timestamp}`, ...digests.map((digest) => `h1=${digest}`)].join(';'),
  }),
  signedPrefix: (timestamp) => `${timestamp}:`,
};
