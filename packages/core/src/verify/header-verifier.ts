import { HookonceError } from '../errors.ts';
import type { JsonObject } from '../event/event.ts';
import { valueAt } from '../lib/json.ts';
import { quote } from '../lib/quote.ts';
import type { HeaderMap } from '../request/headers.ts';
import { type HmacKey, matchesAny, wellFormed } from './hmac.ts';
import type { HeaderScheme, PayloadScheme, Scheme } from './scheme.ts';

export const DEFAULT_TOLERANCE_SECONDS = 300;

// Fifteen digits are always a safe integer, and let a time in milliseconds be reported as skew.
const UNIX_TIME = /^\d{1,15}$/;

/** A well-formed, fresh signature that has yet to meet the body. */
export interface Signature {
  digests: readonly string[];
  prefix: string;
  id?: string | undefined;
}

/** Refuses whatever the headers alone rule out. */
export function readHeaderSignature(
  scheme: HeaderScheme,
  headers: HeaderMap,
  nowSeconds: number,
  toleranceSeconds: number,
): Signature {
  const parts = scheme.read(headers);
  if (parts === undefined) throw missingHeader(scheme, headers);

  const { timestamp = '', id } = parts;
  const digests = wellFormed(scheme, parts.digests);
  if (digests.length === 0) throw malformed(`The ${scheme.header} header`, 'digest');
  if (!scheme.signedPrefix) return { digests, prefix: '' };

  if (!UNIX_TIME.test(timestamp)) throw malformed('The signature', 'time in Unix seconds');
  const ageSeconds = nowSeconds - Number(timestamp);
  // Negated, so that a clock that returns NaN refuses.
  if (!(Math.abs(ageSeconds) <= toleranceSeconds)) throw outOfRange(ageSeconds, toleranceSeconds);
  return { digests, prefix: scheme.signedPrefix(timestamp, id ?? ''), id };
}

export function readPayloadSignature(scheme: PayloadScheme, payload: JsonObject): Signature {
  const digest = valueAt(scheme.digestPath)(payload);
  if (digest === undefined) {
    throw new HookonceError(
      'signature_missing',
      `The payload has no ${scheme.digestPath}. Check that \`provider\` matches the sender.`,
    );
  }
  const digests = wellFormed(scheme, typeof digest === 'string' ? [digest] : []);
  const prefix = scheme.signedText(payload);
  if (digests.length === 0) throw malformed(`The payload's ${scheme.digestPath}`, 'digest');
  if (prefix === undefined) throw malformed('The payload', 'value for each signed field');
  return { digests, prefix };
}

export function requireMatch(
  scheme: Scheme,
  keys: readonly HmacKey[],
  { digests, prefix }: Signature,
  body: Uint8Array | string,
): void {
  for (const key of keys) {
    if (matchesAny(scheme, key, prefix, body, digests)) return;
  }
  throw new HookonceError(
    'signature_mismatch',
    'The signature does not match. Check that `secret` belongs to this endpoint and that nothing ' +
      'changes the body on its way here. `hookonce verify` finds the cause in a saved delivery.',
  );
}

function missingHeader(scheme: HeaderScheme, headers: HeaderMap): HookonceError {
  const lookalike = Object.keys(headers).find((name) => {
    const parts = scheme.read({ [scheme.header.toLowerCase()]: headers[name] });
    return parts !== undefined && wellFormed(scheme, parts.digests).length > 0;
  });
  const sentences = [
    `The ${scheme.header} header is missing.`,
    lookalike && `The ${quote(lookalike)} header looks like a signature.`,
    scheme.hint ?? 'Check that `provider` matches the sender and that no proxy drops the header.',
  ];
  return new HookonceError('signature_missing', sentences.filter(Boolean).join(' '));
}

function malformed(place: string, part: string): HookonceError {
  return new HookonceError(
    'signature_malformed',
    `${place} holds no well-formed ${part}. Check that \`provider\` matches the sender.`,
  );
}

function outOfRange(ageSeconds: number, toleranceSeconds: number): HookonceError {
  const skew = `${Math.ceil(Math.abs(ageSeconds))} s in the ${ageSeconds < 0 ? 'future' : 'past'}`;
  return new HookonceError(
    'timestamp_out_of_range',
    `The signed time is ${skew}, and \`toleranceSeconds\` is ${toleranceSeconds}. ` +
      "Unless this is a replay, check this server's clock.",
  );
}
