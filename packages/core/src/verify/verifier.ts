import type { KeyObject } from 'node:crypto';
import { HookonceError } from '../errors.ts';
import type { Parsed } from '../event/payload.ts';
import type { JsonObject } from '../lib/json.ts';
import type { HeaderMap } from '../request/headers.ts';
import type { RequestHead } from '../request/request.ts';
import type { Algorithm, Pieces } from './algorithm.ts';
import type { Freshness } from './freshness.ts';
import type { Needs } from './needs.ts';
import type { SignatureFields, SignaturePart } from './scheme.ts';

/** What a signature vouches for. An attacker who has seen one delivery can change the rest. */
export interface Coverage {
  body: boolean;
  /** An event id that travels outside the body. */
  id: boolean;
  /** The time of sending, which must be fresh. */
  time: boolean;
  url: boolean;
}

/** A body that is not verified yet. */
export interface Content {
  readonly rawBody: Buffer;
  /** Before the signature has matched, this has tighter limits. */
  parse(state: { isVerified: boolean }): Parsed | Promise<Parsed>;
  /** For a check that waits on something. */
  readonly timeoutMs: number;
}

/** The proof that a signature matched. */
export interface Match {
  key: KeyObject;
  signedId: string | undefined;
}

/** Throws a refusal unless one of the keys made the signature. */
export type Verify = (content: Content, keys: readonly KeyObject[]) => Match | Promise<Match>;

/** What a test delivery is signed with. */
interface Signing {
  keys: readonly KeyObject[];
  /** Unix seconds. */
  timestamp: number;
  id: string;
  /** Written in the place of the real signature. `null` writes none. */
  signature?: string | null | undefined;
}

/** What every scheme compiles to. Nothing outside this folder knows the kinds of scheme. */
export interface Verifier extends Pick<Algorithm, 'toKey' | 'toSigningKey' | 'newKeyPair'> {
  covers: Coverage;
  /** Where the signature travels, as a message should name it. */
  place: string;
  /** Whether the URL is needed to verify, because it is signed or holds the signature. */
  readsUrl: boolean;
  /** Set where the secret itself is sent. */
  token?: TokenPlace | undefined;
  /** Set for a user's check that may be comparing the secret itself, or that reads its own clock. */
  isLiveOnly?: boolean | undefined;
  /** Refuses whatever the head alone rules out, and returns the rest of the check. */
  checkHead(head: RequestHead, freshness: Freshness): Verify;
  /** Ask after the check, with the same `headers` object. */
  needsOf(head: RequestHead, body: Buffer): Needs;
  /** The Unix seconds at which a request says that it was signed. Not verified. */
  signedTime(headers: HeaderMap, body?: Buffer): number | undefined;
  /** The event id that a request says was signed, where that is not in the body. Not verified. */
  signedId?: ((headers: HeaderMap) => string | undefined) | undefined;
  /** The two places where a test delivery can get its signature. A scheme uses one. */
  signPayload(payload: JsonObject, signing: Signing): JsonObject;
  signRequest(request: UnsignedRequest, signing: Signing): SignatureFields;
}

interface UnsignedRequest extends RequestHead {
  body: Buffer;
  /** The JSON in the body, unless the body was given whole. */
  json: string | undefined;
}

/** A delivery, as it is kept or saved. */
export interface KeptRequest {
  url: string | undefined;
  headers: HeaderMap;
  rawBody: Buffer;
}

/** Where a request carries the secret itself. */
export interface TokenPlace {
  read(request: Omit<KeptRequest, 'rawBody'>): string | undefined;
  /** A copy with other text in the token's place, and wherever the body repeats the token. */
  replace(request: KeptRequest, text: string): KeptRequest;
}

export function toCoverage(parts: readonly SignaturePart[]): Coverage {
  const has = (part: SignaturePart): boolean => parts.includes(part);
  return { body: has('body'), id: has('id'), time: has('time'), url: has('url') };
}

/** The digests for a test delivery. */
export function digestsFor(
  algorithm: Algorithm,
  { keys, signature }: Signing,
  content: Pieces,
): string[] {
  if (signature === undefined) return algorithm.sign(keys, content);
  return signature === null ? [] : [signature];
}

/** `where` is a header or a query parameter, as a message names it. */
export function missing(where: string, ...advice: (string | undefined)[]): HookonceError {
  return new HookonceError(
    'signature_missing',
    [`${where} is missing.`, ...advice].filter(Boolean).join(' '),
  );
}

export function malformed(place: string, part: string): HookonceError {
  return new HookonceError(
    'signature_malformed',
    `${place} has no valid ${part}. Check that \`provider\` matches the sender.`,
  );
}

export function mismatch(isUrlSigned = false): HookonceError {
  const url = isUrlSigned ? ', that `publicUrl` is exactly what the provider calls,' : '';
  return new HookonceError(
    'signature_mismatch',
    `The signature does not match. Check that \`secret\` belongs to this endpoint${url} and that nothing ` +
      'changes the body on its way here. `hookonce verify` finds the cause in a saved delivery.',
  );
}
