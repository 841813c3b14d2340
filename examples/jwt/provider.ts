import { createHash } from 'node:crypto';
import { customScheme, defineProvider } from '@hookonce/core';
import { jwtVerify } from 'jose';

/** A sender whose header holds a short-lived JWT, with the SHA-256 of the body as a claim. */
export const acme = defineProvider({
  name: 'acme',
  scheme: customScheme({
    covers: ['body', 'time'],
    async verify({ headers, rawBody, secret }) {
      const { payload } = await jwtVerify(headers['acme-signature'] ?? '', Buffer.from(secret), {
        // Named here, so that the token cannot choose its own.
        algorithms: ['HS256'],
        issuer: 'acme',
        maxTokenAge: '5 minutes',
      });
      // Without this, one captured token would fit any body.
      return payload.sha256 === createHash('sha256').update(rawBody).digest('hex');
    },
  }),
  id: 'id',
  type: 'type',
});
