import { randomUUID } from 'node:crypto';
import { asName, fieldReader } from '../event/fields.ts';
import { parseJson } from '../event/payload.ts';
import type { Bytes } from '../lib/bytes.ts';
import { checkOptions } from '../lib/check-options.ts';
import type { JsonObject } from '../lib/json.ts';
import { aName, anything, aText, wholeNumber } from '../lib/rules.ts';
import { aProvider, compileProvider } from '../provider/define-provider.ts';
import type { Provider } from '../provider/provider.ts';
import { toRawBody } from '../request/body.ts';
import { type Secret, toKeys } from '../verify/keys.ts';
import { defaultType, samplePayload } from './sample-payload.ts';

export interface SignOptions<Body extends string | Bytes = string> {
  provider: Provider<object>;
  /** A list signs with each secret where the scheme has room, and else with the first. */
  secret: Secret;
  /** Picks the sample, and fills the type header where the provider has one. */
  type?: string;
  /** Two deliveries with one id are one event. Default a fresh one. */
  id?: string;
  /** Your own payload, in place of a sample. */
  payload?: unknown;
  /** Your own body, signed byte for byte. A hash inside the payload is left as it is. */
  body?: Body;
  /** The signed time, in Unix seconds. Default now. */
  timestamp?: number;
  /** To test a refusal: text to put in the place of the digest, or `null` to leave it out. */
  signature?: string | null;
}

export interface SignedDelivery<Body extends string | Bytes = string> {
  headers: Record<string, string>;
  body: Body;
}

/**
 * Signs a delivery as the provider would.
 *
 * @example
 * const { headers, body } = signDelivery({ provider, secret, type: 'invoice.paid' });
 * await request(app).post('/hooks/acme').set(headers).send(body).expect(200);
 */
export function signDelivery<Body extends string | Bytes = string>(
  options: SignOptions<Body>,
): SignedDelivery<Body extends string ? string : Body>;
export function signDelivery(options: SignOptions<string | Bytes>): SignedDelivery<string | Bytes> {
  checkOptions('signDelivery()', options, {
    provider: aProvider,
    secret: anything,
    type: aName,
    id: aName,
    payload: anything,
    body: anything,
    timestamp: wholeNumber(0),
    signature: {
      expected: 'a string or null',
      accepts: (value) => value === null || aText.accepts(value),
    },
  });
  const { provider, verifier } = compileProvider(options.provider);
  const { type = defaultType(provider), id = randomUUID(), signature } = options;
  const timestamp = String(options.timestamp ?? Math.floor(Date.now() / 1000));
  const signing = { keys: toKeys(options.secret, verifier), timestamp, id, signature };

  let { body, payload } = options;
  let contentType = 'application/json';
  if (body === undefined) {
    if (payload === undefined) payload = samplePayload(provider, { type, id });
    payload = verifier.signPayload(payload as JsonObject, signing);
    body = JSON.stringify(payload);
    if (provider.format?.wrap) ({ body, contentType } = provider.format.wrap(body));
  }
  const bytes = toRawBody(body, Number.POSITIVE_INFINITY);
  if (options.body !== undefined) payload = parseIfJson(bytes);

  const headers = { 'content-type': contentType, ...eventHeaders(provider, payload, id, type) };
  Object.assign(headers, verifier.signHeaders(bytes, signing));
  return { headers, body };
}

function parseIfJson(body: Buffer): JsonObject {
  try {
    return parseJson(body).payload;
  } catch {
    // A test may sign a broken body on purpose.
    return {};
  }
}

function eventHeaders(
  provider: Provider<object>,
  payload: unknown,
  givenId: string,
  givenType: string,
): Record<string, string> {
  const id = asName(fieldReader(provider.id)(payload as JsonObject, {})) ?? givenId;
  const type = asName(fieldReader(provider.type)(payload as JsonObject, {})) ?? givenType;
  const headers = { ...provider.samples?.headers?.({ id, type }) };
  if (typeof provider.id === 'object') headers[provider.id.header] = id;
  if (typeof provider.type === 'object') headers[provider.type.header] = type;

  // An id from a payload may hold what a header cannot carry.
  const sendable = Object.entries(headers).filter(([, value]) =>
    /^[ -~]{1,512}$/.test(value ?? ''),
  );
  return Object.fromEntries(sendable.map(([name, value]) => [name.toLowerCase(), String(value)]));
}
