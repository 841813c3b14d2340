import { HookonceError } from '../errors.ts';
import { isJsonObject } from '../lib/json.ts';
import type { BodyFormat, Provider } from '../provider/provider.ts';
import type { HeaderMap } from '../request/headers.ts';
import type { JsonObject } from './event.ts';

export interface Parsed {
  json: string;
  payload: JsonObject;
}

// Drops a byte order mark. Fatal, because replacement characters could merge two ids.
const utf8 = new TextDecoder('utf-8', { fatal: true });

export async function unwrapBody(
  provider: Provider<object>,
  format: BodyFormat,
  body: Buffer,
  headers: HeaderMap,
): Promise<Buffer | string> {
  try {
    return (await format.unwrap(body, headers)) ?? body;
  } catch {
    throw unreadable(provider, 'a form that holds an event');
  }
}

// No `cause` is kept here: the parser's message quotes the payload.
export function parsePayload(provider: Provider<object>, source: Buffer | string): Parsed {
  let json: string | undefined;
  let payload: unknown;
  try {
    json = typeof source === 'string' ? source : utf8.decode(source);
    payload = JSON.parse(json);
  } catch {
    throw unreadable(provider, json === undefined ? 'UTF-8 text' : 'JSON');
  }
  if (!isJsonObject(payload)) throw unreadable(provider, 'a JSON object');
  return { json, payload };
}

function unreadable({ scheme }: Provider<object>, expected: string): HookonceError {
  // Where the digest travels in the payload, an unreadable body is an unsigned one.
  return new HookonceError(
    scheme.signs === 'body' ? 'payload_invalid' : 'signature_missing',
    `The body is not ${expected}. Check the format that the sender is set to use.`,
  );
}
