import type { RequestScheme } from '@hookonce/core';

/** For a scheme whose header holds one digest and nothing else. */
export function digestHeader(
  header: string,
): Pick<RequestScheme, 'signs' | 'header' | 'read' | 'write'> {
  const name = header.toLowerCase();
  return {
    signs: 'request',
    header,
    read({ headers }) {
      const digest = headers[name];
      return digest ? { digests: [digest] } : undefined;
    },
    write: ({ digests }) => ({ headers: { [name]: digests[0] } }),
  };
}
