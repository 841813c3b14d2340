import type { HeaderMap, Provider } from '@hookonce/core';
import { inspectScheme } from '@hookonce/core/testing';
import { UsageError } from '../command.ts';
import type { Outgoing } from '../post.ts';
import type { Capture } from '../saved-delivery.ts';
import type { Content } from './content.ts';
import { parseJson } from './files.ts';

// These were true only of the first request: its connection, its route and its signature.
const OF_ONE_REQUEST =
  /^(host|connection|keep-alive|upgrade|expect|te|via|forwarded|x-forwarded-.*|content-length|(transfer|accept)-encoding)$|signature|timestamp/;

/** The event of a saved delivery, with its id, its type and its other headers, ready to be signed. */
export async function savedContent(
  provider: Provider<object>,
  { headers, body }: Capture,
  path: string,
): Promise<Content> {
  const { covers, signedId, signedTime } = inspectScheme(provider);
  const inHeader = (field: Provider['id']): string | undefined =>
    typeof field === 'object' ? headers[field.header.toLowerCase()]?.toString() : undefined;
  const kept = Object.entries(headers).filter(([name]) => !OF_ONE_REQUEST.test(name));
  const event = {
    id: inHeader(provider.id) ?? signedId?.(headers),
    type: inHeader(provider.type),
    savedHeaders: Object.fromEntries(kept.map(([name, value]) => [name, String(value)])),
  };

  // A hash or a time inside the payload, or a signed field of a form, means a new body.
  const hasTimeInBody =
    signedTime(headers) === undefined && signedTime(headers, Buffer.from('{}')) !== undefined;
  const json = provider.format?.wrap && (await unwrap(provider, body, headers, path));
  if (json === undefined && covers.body && !hasTimeInBody) return { ...event, body };
  return { ...event, payload: parseJson(json ?? body.toString(), `The body in ${path}`) };
}

/** The new signature wins over the saved headers, and they win over what a sample would have. */
export function withSavedHeaders(
  signed: Outgoing,
  saved: Record<string, string>,
  { samples }: Provider<object>,
  { id = '', type = '', body }: Content,
): Outgoing {
  const ofSample = Object.keys(samples?.headers?.({ id, type }) ?? {});
  const madeUp = body === undefined ? ofSample : [...ofSample, 'content-type'];
  const isReal = ([name]: [string, string]) => !madeUp.some((each) => each.toLowerCase() === name);
  const fresh = Object.fromEntries(Object.entries(signed.headers).filter(isReal));
  return { ...signed, headers: { ...saved, ...fresh } };
}

async function unwrap(
  { format, name }: Provider<object>,
  body: Buffer,
  headers: HeaderMap,
  path: string,
) {
  try {
    return await format?.unwrap(body, headers);
  } catch {
    throw new UsageError(`The body in ${path} is not a form that ${name} sends.`);
  }
}
