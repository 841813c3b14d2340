import type { HeaderScheme } from '@hookonce/core';

/** Where the parts are, for the signatures of one version. Svix has its own names for the headers. */
export function layout(version: string): Pick<HeaderScheme, 'read' | 'write'> {
  const label = `${version},`;
  return {
    read(headers) {
      const family = headers['webhook-signature'] ? 'webhook' : 'svix';
      const signatures = headers[`${family}-signature`];
      if (!signatures) return undefined;
      const id = headers[`${family}-id`];
      if (!id)
        return {
          digests: [],
          problem: `The ${family}-id header is missing, and it is signed. Check that no proxy drops it.`,
        };
      return {
        digests: signatures
          .split(' ')
          .filter((signature) => signature.startsWith(label))
          .map((signature) => signature.slice(label.length)),
        timestamp: headers[`${family}-timestamp`],
        id,
      };
    },
    write: ({ digests, timestamp, id }) => ({
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': digests.map((digest) => label + digest).join(' '),
    }),
  };
}
