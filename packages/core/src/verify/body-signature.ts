import { checkOptions } from '../lib/check-options.ts';
import { aFunction, aHeaderName, oneOf, required } from '../lib/rules.ts';
import { bodyHmac } from './body-hmac.ts';
import { HMAC_RULES } from './hmac.ts';
import type { PublicKeyOptions, RequestScheme } from './scheme.ts';

export interface BodySignatureOptions extends PublicKeyOptions {
  header: string;
  /** For a sender that puts Unix seconds in a header of their own, and signs them before the body. */
  timestampHeader?: string;
}

/**
 * The scheme whose header holds one public-key signature of the body. The public key is the `secret`.
 *
 * @example
 * scheme: bodySignature({ header: 'Acme-Signature', algorithm: 'ed25519', encoding: 'base64' })
 */
export function bodySignature(options: BodySignatureOptions): RequestScheme {
  checkOptions('bodySignature()', options, {
    header: required(aHeaderName),
    timestampHeader: aHeaderName,
    ...HMAC_RULES,
    algorithm: required(oneOf('ed25519', 'ecdsa-p256')),
    encodeKey: aFunction,
  });
  const { timestampHeader, ...rest } = options;
  // The headers are laid out as they are for an HMAC.
  const { read, write } = bodyHmac({ header: options.header, timestampHeader });
  return {
    ...rest,
    signs: 'request',
    covers: timestampHeader ? ['body', 'time'] : ['body'],
    read: ({ headers }) => read(headers),
    write: (parts) => ({ headers: write(parts) }),
    content: ({ timestamp, body }) => (timestampHeader ? [timestamp, body] : [body]),
  };
}
