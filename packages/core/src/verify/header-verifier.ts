import type { KeyObject } from 'node:crypto';
import { HookonceError } from '../errors.ts';
import { checkMembers } from '../lib/check-options.ts';
import { quote } from '../lib/quote.ts';
import { aFunction, aName, anything, aText, type Rule, required } from '../lib/rules.ts';
import type { HeaderMap } from '../request/headers.ts';
import { type Freshness, refusalIfStale } from './freshness.ts';
import { createHmacCheck, HMAC_RULES } from './hmac.ts';
import { readingsByLine } from './repeated-lines.ts';
import type { HeaderScheme } from './scheme.ts';
import { type Match, malformed, mismatch, type Verifier } from './verifier.ts';

const RULES: Record<keyof HeaderScheme, Rule> = {
  signs: anything,
  header: required(aName),
  hint: aText,
  read: required(aFunction),
  write: aFunction,
  signedPrefix: aFunction,
  ...HMAC_RULES,
};

// Fifteen digits are always a safe integer, and let a time in milliseconds be reported as skew.
const UNIX_TIME = /^\d{1,15}$/;

/** A well-formed, fresh signature that has yet to meet the body. */
interface Signature {
  digests: string[];
  prefix: string;
  signedId: string | undefined;
}

/** The verifier of an HMAC over the raw body, sent in a header. */
export function headerVerifier(scheme: HeaderScheme): Verifier {
  checkMembers('`scheme`', scheme, RULES);
  const hmac = createHmacCheck(scheme);
  const signedPrefix = scheme.signedPrefix?.bind(scheme);
  const coversId = signedPrefix?.('0', 'a') !== signedPrefix?.('0', 'b');

  function read(headers: HeaderMap, freshness: Freshness): Signature | HookonceError {
    const parts = scheme.read(headers);
    if (!parts) return missingHeader(headers);
    const digests = parts.digests.filter(hmac.isWellFormed);
    if (digests.length === 0) return malformed(`The ${scheme.header} header`, 'digest');
    if (!signedPrefix) return { digests, prefix: '', signedId: undefined };

    const { timestamp = '', id } = parts;
    if (!UNIX_TIME.test(timestamp)) return malformed('The signature', 'time in Unix seconds');
    const stale = refusalIfStale(Number(timestamp), freshness);
    return stale ?? { digests, prefix: signedPrefix(timestamp, id ?? ''), signedId: id };
  }

  /** The signatures that appear only when repeated header lines are read one at a time. */
  function readByLine(headers: HeaderMap, freshness: Freshness, tried?: Signature): Signature[] {
    const found = new Map<string, Signature>();
    for (const reading of readingsByLine(headers)) {
      const signature = read(reading, freshness);
      if (!(signature instanceof HookonceError)) found.set(JSON.stringify(signature), signature);
    }
    found.delete(JSON.stringify(tried));
    return [...found.values()];
  }

  function findMatch(
    signatures: Signature[],
    body: Buffer,
    keys: readonly KeyObject[],
  ): Match | undefined {
    for (const { prefix, digests, signedId } of signatures) {
      const key = hmac.findSigner(keys, prefix, body, digests);
      if (key) return { key, signedId };
    }
    return undefined;
  }

  function missingHeader(headers: HeaderMap): HookonceError {
    const lookalike = Object.keys(headers).find((name) =>
      scheme
        .read({ [scheme.header.toLowerCase()]: headers[name] })
        ?.digests.some(hmac.isWellFormed),
    );
    const sentences = [
      `The ${scheme.header} header is missing.`,
      lookalike && `The ${quote(lookalike)} header looks like a signature.`,
      scheme.hint ?? 'Check that `provider` matches the sender and that no proxy drops the header.',
    ];
    return new HookonceError('signature_missing', sentences.filter(Boolean).join(' '));
  }

  return {
    covers: { body: true, id: coversId, time: signedPrefix !== undefined, url: false },
    place: scheme.header,
    toKey: hmac.toKey,
    checkHead({ headers }, freshness) {
      const asSent = read(headers, freshness);
      const isUsable = !(asSent instanceof HookonceError);
      const signatures = isUsable ? [asSent] : readByLine(headers, freshness);
      if (signatures.length === 0) throw asSent;

      return ({ rawBody }, keys) => {
        let match = findMatch(signatures, rawBody, keys);
        if (isUsable) match ??= findMatch(readByLine(headers, freshness, asSent), rawBody, keys);
        if (!match) throw mismatch();
        return match;
      };
    },
    signedTime: (headers) => signedPrefix && Number(scheme.read(headers)?.timestamp),
    signPayload: (payload) => payload,
    signHeaders(body, signing) {
      const { timestamp, id } = signing;
      const digests = hmac.sign(signing, signedPrefix?.(timestamp, id) ?? '', body);
      return digests.length === 0 ? {} : scheme.write({ digests, timestamp, id });
    },
  };
}
