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
import { aWholeUrl, calledUrl, queryOf, withQuery } from '../request/url.ts';
import { type Secret, toKeys } from '../verify/keys.ts';
import { DETAIL_RULES, type SampleDetails } from './sample-details.ts';
import { defaultType, samplePayload } from './sample-payload.ts';

export interface SignOptions<Body extends string | Bytes = string> extends SampleDetails {
  provider: Provider<object>;
  /** A list signs with each secret where the scheme has room, and else with the first.
   * A public-key scheme takes the private key of `testKeyPair`. */
  secret: Secret;
  /** Picks the sample, and fills the type header where the provider has one. */
  type?: string;
  /** Two deliveries with one id are one event. Default a fresh one. */
  id?: string;
  /** Your own payload, in place of a sample. For a provider of batches, also a list of them. */
  payload?: unknown;
  /** Your own body, signed byte for byte. A hash inside the payload is left as it is. */
  body?: Body;
  /** Where it will be sent. A provider that signs the URL needs all of it. */
  url?: string;
  /** The signed time, in Unix seconds. Default now. */
  timestamp?: number;
  /** To test a refusal: text to put in the place of the digest, or `null` to leave it out. */
  signature?: string | null;
}

export interface SignedDelivery<Body extends string | Bytes = string> {
  headers: Record<string, string>;
  body: Body;
  /** The `url` that was given, with the signature in its query if it goes there. */
  url?: string;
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
): NoInfer<SignedDelivery<Body extends string ? string : Body>>;
export function signDelivery(options: SignOptions<string | Bytes>): SignedDelivery<string | Bytes> {
  checkOptions('signDelivery()', options, {
    provider: aProvider,
    secret: anything,
    type: aName,
    id: aName,
    payload: anything,
    body: anything,
    ...DETAIL_RULES,
    url: aName,
    timestamp: wholeNumber(0),
    signature: {
      expected: 'a string or null',
      accepts: (value) => value === null || aText.accepts(value),
    },
  });
  const { provider, verifier } = compileProvider(options.provider);
  const { type = defaultType(provider), id = randomUUID(), signature } = options;
  const { url = '', timestamp = Math.floor(Date.now() / 1000) } = options;
  if (verifier.covers.url && !aWholeUrl.accepts(url)) {
    throw new TypeError(
      `Hookonce: ${provider.name} signs the URL, so \`url\` must be ${aWholeUrl.expected}.`,
    );
  }
  const keys = toKeys(options.secret, { toKey: verifier.toSigningKey });
  const signing = { keys, timestamp, id, signature };

  let { body, payload } = options;
  const [detail] = Object.keys(DETAIL_RULES).filter(
    (name) => Reflect.get(options, name) !== undefined,
  );
  if (detail && (body ?? payload) !== undefined) {
    throw new TypeError(
      `Hookonce: \`${detail}\` changes a sample, so it cannot go with \`payload\` or \`body\`.`,
    );
  }
  let json: string | undefined;
  let contentType = 'application/json';
  if (body === undefined) {
    if (payload === undefined) payload = samplePayload(provider, { ...options, type, id });
    payload = verifier.signPayload(toWirePayload(provider, payload), signing);
    body = json = JSON.stringify(payload);
    if (provider.format?.wrap) ({ body, contentType } = provider.format.wrap(json));
  }
  const bytes = toRawBody(body, Number.POSITIVE_INFINITY);
  if (options.body !== undefined) payload = parseIfJson(bytes);

  const headers = { 'content-type': contentType, ...eventHeaders(provider, payload, id, type) };
  const request = {
    method: 'POST',
    url: calledUrl(url, ''),
    query: queryOf(url),
    headers,
    body: bytes,
    json,
  };
  const signed = verifier.signRequest(request, signing);
  Object.assign(headers, signed.headers);
  const signedUrl = withQuery(url, signed.query ?? {});
  return signedUrl === '' ? { headers, body } : { headers, body, url: signedUrl };
}

function toWirePayload({ split, samples }: Provider<object>, payload: unknown): JsonObject {
  if (!split) return payload as JsonObject;
  const payloads = [payload].flat() as JsonObject[];
  return (samples?.join?.(payloads) ?? payloads) as JsonObject;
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
