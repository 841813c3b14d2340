import type { RequestScheme } from '@hookonce/core';

const SIGNATURE = 'x-hubspot-signature-v3';
const TIMESTAMP = 'x-hubspot-request-timestamp';
// The escapes of : / ? @ ! $ ' ( ) * , ; which HubSpot decodes before it signs.
const DECODED = /%(3A|2F|3F|40|21|24|27|28|29|2A|2C|3B)/gi;

/** Version 3 only. The older signatures cover no time, so they are never a fallback. */
export const scheme: RequestScheme = {
  signs: 'request',
  header: 'X-HubSpot-Signature-v3',
  encoding: 'base64',
  covers: ['body', 'time', 'url'],
  timeUnit: 'milliseconds',
  read({ headers }) {
    const digest = headers[SIGNATURE];
    return digest ? { digests: [digest], timestamp: headers[TIMESTAMP] } : undefined;
  },
  write: ({ digests, timestamp }) => ({
    headers: { [SIGNATURE]: digests[0], [TIMESTAMP]: timestamp },
  }),
  content: ({ method, url, body, timestamp }) => [
    method,
    url.replace(DECODED, (sequence) => decodeURIComponent(sequence)),
    body,
    timestamp,
  ],
};
