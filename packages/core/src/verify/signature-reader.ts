import { HookonceError } from '../errors.ts';
import { quote } from '../lib/quote.ts';
import type { RequestHead } from '../request/request.ts';
import type { Algorithm } from './algorithm.ts';
import { type Freshness, refusalIfStale } from './freshness.ts';
import { readingsByLine } from './repeated-lines.ts';
import { describePlace } from './request-scheme-rules.ts';
import type { RequestScheme } from './scheme.ts';
import { malformed, missing } from './verifier.ts';

/** A well-formed, fresh signature that has yet to meet the body. */
export interface Signature {
  digests: string[];
  timestamp: string;
  id: string | undefined;
}

interface SignatureReader {
  read(head: RequestHead, freshness: Freshness): Signature | HookonceError;
  /** The signatures that appear only when repeated header lines are read one at a time. */
  readByLine(head: RequestHead, freshness: Freshness, tried?: Signature): Signature[];
  /** Refuses a signed time that is not a number, or is not fresh. */
  checkTime(time: unknown, freshness: Freshness): HookonceError | undefined;
}

// Fifteen digits are always a safe integer, and let a time in milliseconds be reported as skew.
const UNIX_TIME = /^\d{1,15}$/;

export const unitsPerSecond = ({ timeUnit }: RequestScheme): number =>
  timeUnit === 'milliseconds' ? 1000 : 1;

/** All that a request's head can show of its signature. */
export function signatureReader(scheme: RequestScheme, algorithm: Algorithm): SignatureReader {
  const where = describePlace(scheme);
  const hasTimeInHead = scheme.covers.includes('time') && scheme.timePath === undefined;
  const [units, unitName] = [unitsPerSecond(scheme), scheme.timeUnit ?? 'seconds'];

  const checkTime: SignatureReader['checkTime'] = (time, freshness) =>
    UNIX_TIME.test(String(time))
      ? refusalIfStale(Number(time) / units, freshness)
      : malformed(hasTimeInHead ? 'The signature' : 'The payload', `time in Unix ${unitName}`);

  const read: SignatureReader['read'] = (head, freshness) => {
    const parts = scheme.read(head);
    if (!parts) return missingSignature(head);
    const digests = parts.digests.filter(algorithm.isWellFormed);
    if (digests.length === 0) {
      return parts.problem
        ? new HookonceError('signature_malformed', parts.problem)
        : malformed(where, 'digest');
    }
    const { timestamp = '', id } = parts;
    return (hasTimeInHead && checkTime(timestamp, freshness)) || { digests, timestamp, id };
  };

  function missingSignature(head: RequestHead): HookonceError {
    const ours = scheme.header?.toLowerCase();
    const looksRight = (name: string): boolean | undefined =>
      scheme
        .read({ ...head, headers: { [ours as string]: head.headers[name] } })
        ?.digests.some(algorithm.isWellFormed);
    const lookalike = ours && Object.keys(head.headers).find(looksRight);
    return missing(
      where,
      lookalike && `The ${quote(lookalike)} header looks like a signature.`,
      scheme.hint ??
        `Check that \`provider\` matches the sender and that no proxy drops the ${ours ? 'header' : 'query'}.`,
    );
  }

  return {
    read,
    checkTime,
    readByLine(head, freshness, tried) {
      const found = new Map<string, Signature>();
      for (const headers of readingsByLine(head.headers)) {
        const signature = read({ ...head, headers }, freshness);
        if (!(signature instanceof HookonceError)) found.set(JSON.stringify(signature), signature);
      }
      found.delete(JSON.stringify(tried));
      return [...found.values()];
    },
  };
}
