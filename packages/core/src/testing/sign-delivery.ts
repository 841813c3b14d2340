import { type KeyObject, randomUUID } from 'node:crypto';
import type { JsonObject } from '../event/event.ts';
import { asName, fieldReader } from '../event/fields.ts';
import { parsePayload } from '../event/payload.ts';
import { aName, anything, checkOptions, wholeNumber } from '../lib/check-options.ts';
import type { Provider } from '../provider/provider.ts';
import type { Secret } from '../receiver/options.ts';
import { aProvider } from '../receiver/settings.ts';
import { computeHmac } from '../verify/hmac.ts';
import { toKeys } from '../verify/keys.ts';
import type { PayloadScheme, Scheme } from '../verify/scheme.ts';
import { defaultType, samplePayload, withValueAt } from './sample-payload.ts';

export interface SignOptions<Body extends string | Uint8Array = string> {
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
}

export interface SignedDelivery<Body extends string | Uint8Array = string> {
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
export function signDelivery<Body extends string | Uint8Array = string>(
  options: SignOptions<Body>,
): SignedDelivery<Body extends string ? string : Body>;
export function signDelivery(
  options: SignOptions<string | Uint8Array>,
): SignedDelivery<string | Uint8Array> {
  checkOptions('signDelivery()', options, {
    provider: aProvider,
    secret: anything,
    type: aName,
    id: aName,
    payload: anything,
    body: anything,
    timestamp: wholeNumber(0),
  });
  const { provider, type = defaultType(provider), id = randomUUID() } = options;
  const { scheme, format } = provider;
  const keys = toKeys(options.secret, scheme);

  let { body, payload } = options;
  let contentType = 'application/json';
  if (body === undefined) {
    if (payload === undefined) payload = samplePayload(provider, { type, id });
    if (scheme.signs === 'fields') payload = withFieldsDigest(scheme, keys, payload as JsonObject);
    body = JSON.stringify(payload);
    if (format?.wrap) ({ body, contentType } = format.wrap(body));
  } else {
    payload = parseIfJson(provider, body);
  }

  const headers = { 'content-type': contentType, ...eventHeaders(provider, payload, id, type) };
  if (scheme.signs === 'body') {
    const timestamp = String(options.timestamp ?? Math.floor(Date.now() / 1000));
    const digests = sign(scheme, keys, scheme.signedPrefix?.(timestamp, id) ?? '', body);
    Object.assign(headers, scheme.write({ digests, timestamp, id }));
  }
  return { headers, body };
}

function sign(
  scheme: Scheme,
  keys: readonly KeyObject[],
  prefix: string,
  body: string | Uint8Array,
): string[] {
  return keys.map((key) => computeHmac(scheme, key, prefix, body, scheme.encoding ?? 'hex'));
}

function withFieldsDigest(
  scheme: PayloadScheme,
  keys: readonly KeyObject[],
  payload: JsonObject,
): JsonObject {
  const text = scheme.signedText(payload);
  if (text === undefined) {
    throw new TypeError('Hookonce: the payload lacks the fields that this provider signs.');
  }
  return withValueAt(payload, scheme.digestPath, sign(scheme, keys, text, '')[0]);
}

function parseIfJson(provider: Provider<object>, body: string | Uint8Array): JsonObject {
  try {
    return parsePayload(provider, Buffer.from(body)).payload;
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
