import { checkOptions } from '../lib/check-options.ts';
import { aFunction, aHeaderName, aName, required } from '../lib/rules.ts';
import { HMAC_RULES } from './hmac.ts';
import type { HeaderScheme } from './scheme.ts';

export interface BodyHmacOptions extends Pick<HeaderScheme, 'header' | 'algorithm' | 'encoding'> {
  /** What stands before the digest in the header, such as `'sha256='`. */
  prefix?: string;
  /** For a sender that puts Unix seconds in a header of their own and signs them too. */
  timestampHeader?: string;
  /** With `timestampHeader`: the text signed before the body. Default `<timestamp>.`. */
  signedPrefix?: (timestamp: string) => string;
}

/**
 * The scheme whose header holds one HMAC of the body.
 *
 * @example
 * scheme: bodyHmac({ header: 'X-Acme-Signature', prefix: 'sha256=' })
 */
export function bodyHmac(options: BodyHmacOptions): HeaderScheme {
  checkOptions('bodyHmac()', options, {
    header: required(aHeaderName),
    algorithm: HMAC_RULES.algorithm,
    encoding: HMAC_RULES.encoding,
    prefix: aName,
    timestampHeader: options?.signedPrefix ? required(aHeaderName) : aHeaderName,
    signedPrefix: aFunction,
  });
  const { header, algorithm, encoding, prefix = '' } = options;
  const { signedPrefix = (timestamp) => `${timestamp}.` } = options;
  const name = header.toLowerCase();
  const timeName = options.timestampHeader?.toLowerCase();

  return {
    signs: 'body',
    header,
    algorithm,
    encoding,
    read(headers) {
      const value = headers[name]?.trim();
      if (!value) return undefined;
      return {
        digests: value.startsWith(prefix) ? [value.slice(prefix.length)] : [],
        timestamp: timeName && headers[timeName],
      };
    },
    write: ({ timestamp, digests }) => ({
      [name]: `${prefix}${digests[0]}`,
      ...(timeName && { [timeName]: timestamp }),
    }),
    signedPrefix: timeName ? signedPrefix : undefined,
  };
}
