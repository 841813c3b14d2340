import { checkOptions } from '../lib/check-options.ts';
import { aHeaderName, aName, required } from '../lib/rules.ts';
import type { HeaderScheme, SignatureParts } from './scheme.ts';

export interface TimestampedHmacOptions {
  header: string;
  /** The elements that hold a digest. Default `['v1']`. */
  labels?: readonly string[];
  /** Added to the error when the header is missing. */
  hint?: string;
}

const MALFORMED: SignatureParts = { digests: [] };

/**
 * The scheme whose header reads `t=<unix>,v1=<hex>`, an HMAC-SHA256 over `<t>.<body>`.
 *
 * @example
 * scheme: timestampedHmac({ header: 'Acme-Signature' })
 */
export function timestampedHmac(options: TimestampedHmacOptions): HeaderScheme {
  checkOptions('timestampedHmac()', options, {
    header: required(aHeaderName),
    labels: {
      expected: 'a list of names',
      accepts: (value) => Array.isArray(value) && value.length > 0 && value.every(aName.accepts),
    },
    hint: aName,
  });
  const { header, labels = ['v1'], hint } = options;
  const name = header.toLowerCase();

  return {
    signs: 'body',
    header,
    hint,
    read(headers) {
      const value = headers[name];
      return value ? parseElements(value, labels) : undefined;
    },
    write({ timestamp, digests }) {
      const elements = digests.map((digest, index) => `${labels[index] ?? labels[0]}=${digest}`);
      return { [name]: [`t=${timestamp}`, ...elements].join(',') };
    },
    signedPrefix: (timestamp) => `${timestamp}.`,
  };
}

// Whitespace is tolerated and unknown labels are skipped, but `t` must appear exactly once.
function parseElements(value: string, labels: readonly string[]): SignatureParts {
  let timestamp: string | undefined;
  const digests: string[] = [];
  for (let start = 0, end = 0; start <= value.length; start = end + 1) {
    end = value.indexOf(',', start);
    if (end === -1) end = value.length;
    const equals = value.indexOf('=', start);
    if (equals === -1 || equals > end) return MALFORMED;
    const label = value.slice(start, equals).trim();
    const text = value.slice(equals + 1, end).trim();
    if (label === 't') {
      if (timestamp !== undefined) return { digests };
      timestamp = text;
    } else if (labels.includes(label)) {
      digests.push(text);
    }
  }
  return { digests, timestamp };
}
