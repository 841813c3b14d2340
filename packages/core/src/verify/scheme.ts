import type { JsonObject } from '../lib/json.ts';
import type { HeaderMap } from '../request/headers.ts';

/** How a provider signs. A scheme only says where things are: core computes and compares. */
export type Scheme = HeaderScheme | PayloadScheme;

export interface HmacOptions {
  /** Default `'sha256'`. */
  algorithm?: 'sha1' | 'sha256' | 'sha512';
  /** How a digest is written. Default `'hex'`. */
  encoding?: 'hex' | 'base64' | 'base64url';
  /** For a secret whose key is not its UTF-8 text. Throws a TypeError if it cannot be decoded. */
  decodeKey?(secret: string): Uint8Array;
}

/** A signature as text, unchecked. */
export interface SignatureParts {
  /** One match is enough. None means that the header is malformed. */
  digests: readonly string[];
  /** Unix seconds. */
  timestamp?: string | undefined;
  /** An event id that travels in a header and that `signedPrefix` covers. */
  id?: string | undefined;
}

/** An HMAC over the raw body, sent in a header. */
export interface HeaderScheme extends HmacOptions {
  signs: 'body';
  /** The header that carries the signature, as error messages should name it. */
  header: string;
  /** Added to the error when the header is missing. */
  hint?: string | undefined;
  /** Finds the parts, or returns `undefined` when no signature was sent. */
  read(headers: HeaderMap): SignatureParts | undefined;
  /** The reverse of `read`, for test deliveries. */
  write(parts: { digests: readonly string[]; timestamp: string; id: string }): HeaderMap;
  /** The text signed before the body. A scheme that has one must send a fresh timestamp. */
  signedPrefix?: ((timestamp: string, id: string) => string) | undefined;
}

/** An HMAC over a few fields, sent inside the payload. It does not vouch for the rest. */
export interface PayloadScheme extends HmacOptions {
  signs: 'fields';
  /** The dotted path of the digest. */
  digestPath: string;
  /** The signed text, or `undefined` when the payload lacks its fields. */
  signedText(payload: JsonObject): string | undefined;
}
