import { HookonceError } from '../errors.ts';
import { isJsonObject, type JsonObject } from '../lib/json.ts';
import type { MaybePromise } from '../lib/promises.ts';
import type { HeaderMap } from '../request/headers.ts';
import { checkJsonLimits } from './json-limits.ts';

/** For a provider that wraps its JSON in a form. */
export interface BodyFormat {
  /** Returns the JSON text, or `undefined` when the body is plain JSON. May throw. */
  unwrap(body: Buffer, headers: HeaderMap): MaybePromise<string | undefined>;
  /** The reverse, for test deliveries. Without it they are plain JSON. */
  wrap?(json: string): { body: string; contentType: string };
}

export interface Parsed {
  json: string;
  /** An array too, where the provider has `split`. */
  payload: JsonObject;
  /** Whether the JSON came out of a form, and so is not the body itself. */
  isUnwrapped: boolean;
}

// Drops a byte order mark. Fatal, because replacement characters could merge two ids.
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Throws or rejects with a refusal. Only a body with a format makes the caller wait. */
export function parseBody(
  rawBody: Buffer,
  headers: HeaderMap,
  { format, split }: { format?: BodyFormat | undefined; split?: unknown },
  isVerified: boolean,
): Parsed | Promise<Parsed> {
  const mayBeList = split !== undefined;
  if (!format) return parseJson(rawBody, isVerified, mayBeList);
  return unwrap(rawBody, headers, format).then((source) =>
    parseJson(source, isVerified, mayBeList),
  );
}

async function unwrap(
  rawBody: Buffer,
  headers: HeaderMap,
  format: BodyFormat,
): Promise<Buffer | string> {
  try {
    return (await format.unwrap(rawBody, headers)) ?? rawBody;
  } catch (cause) {
    if (cause instanceof HookonceError) throw cause;
    throw unreadable('a form that holds an event', { cause });
  }
}

// No `cause` is kept here: the parser's message quotes the payload.
export function parseJson(source: Buffer | string, isVerified = true, mayBeList = false): Parsed {
  let json: string | undefined;
  let payload: unknown;
  try {
    json = typeof source === 'string' ? source : utf8.decode(source);
    if (!isVerified) checkJsonLimits(json);
    payload = JSON.parse(json);
  } catch (error) {
    if (error instanceof HookonceError) throw error;
    throw unreadable(json === undefined ? 'UTF-8 text' : 'JSON');
  }
  if (!isJsonObject(payload) && !(mayBeList && Array.isArray(payload)))
    throw unreadable('a JSON object');
  return { json, payload: payload as JsonObject, isUnwrapped: typeof source === 'string' };
}

function unreadable(expected: string, details?: { cause: unknown }): HookonceError {
  return new HookonceError(
    'payload_invalid',
    `The body is not ${expected}. Check the format that the sender is set to use.`,
    details,
  );
}
