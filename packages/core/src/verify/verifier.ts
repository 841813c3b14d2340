import type { KeyObject } from 'node:crypto';
import { HookonceError } from '../errors.ts';
import type { Parsed } from '../event/payload.ts';
import type { JsonObject } from '../lib/json.ts';
import type { HeaderMap } from '../request/headers.ts';
import type { RequestHead } from '../request/request.ts';
import type { Freshness } from './freshness.ts';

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
  /** For a signature that travels in the payload. */
  parse(): Parsed | Promise<Parsed>;
}

/** The proof that a signature matched. */
export interface Match {
  key: KeyObject;
  signedId: string | undefined;
}

/** Throws a refusal unless one of the keys made the signature. */
export type Verify = (content: Content, keys: readonly KeyObject[]) => Match | Promise<Match>;

/** What a test delivery is signed with. */
export interface Signing {
  keys: readonly KeyObject[];
  timestamp: string;
  id: string;
  /** Written in the place of the real signature. `null` writes none. */
  signature?: string | null | undefined;
}

/** What every scheme compiles to. Nothing outside this folder knows the kinds of scheme. */
export interface Verifier {
  covers: Coverage;
  /** Where the signature travels, as a message should name it. */
  place: string;
  /** Throws a TypeError that does not show the secret. */
  toKey(secret: string | Buffer): KeyObject;
  /** Refuses whatever the head alone rules out, and returns the rest of the check. */
  checkHead(head: RequestHead, freshness: Freshness): Verify;
  /** The Unix seconds at which a request says that it was signed. Not verified. */
  signedTime(headers: HeaderMap): number | undefined;
  /** The two places where a test delivery can get its signature. A scheme uses one. */
  signPayload(payload: JsonObject, signing: Signing): JsonObject;
  signHeaders(body: Buffer, signing: Signing): HeaderMap;
}

export function malformed(place: string, part: string): HookonceError {
  return new HookonceError(
    'signature_malformed',
    `${place} holds no well-formed ${part}. Check that \`provider\` matches the sender.`,
  );
}

export function mismatch(): HookonceError {
  return new HookonceError(
    'signature_mismatch',
    'The signature does not match. Check that `secret` belongs to this endpoint and that nothing ' +
      'changes the body on its way here. `hookonce verify` finds the cause in a saved delivery.',
  );
}
