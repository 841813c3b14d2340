import { HookonceError } from '../errors.ts';
import { asBuffer, type Bytes } from '../lib/bytes.ts';
import { type HeaderMap, singleValue } from './headers.ts';

export interface BodyLimits {
  maxBodyBytes: number;
  bodyTimeoutMs: number;
  /** For all the bodies that the process is reading. */
  maxUnverifiedBytes?: number;
}

/** The body as it was received, or a function that reads it once the headers have passed. */
export type BodySource = Bytes | string | ((limits: BodyLimits) => Promise<Bytes | string>);

/** Refuses a body that its headers already rule out. */
export function checkBodyHeaders(headers: HeaderMap, limits: BodyLimits): void {
  const encoding = singleValue(headers['content-encoding']);
  if (encoding && encoding.trim().toLowerCase() !== 'identity') {
    throw new HookonceError(
      'encoding_unsupported',
      'The body has a Content-Encoding. Turn compression off at the sender or proxy.',
    );
  }
  if (Number(headers['content-length']) > limits.maxBodyBytes) throw bodyTooLarge(limits);
}

export function toRawBody(body: unknown, maxBodyBytes: number): Buffer {
  const bytes = typeof body === 'string' ? Buffer.from(body) : asBuffer(body);
  if (!bytes) throw bodyConsumed('Pass the bytes as they were received, not parsed JSON.');
  if (bytes.length > maxBodyBytes) throw bodyTooLarge({ maxBodyBytes });
  return bytes;
}

export function bodyConsumed(fix: string): HookonceError {
  return new HookonceError(
    'body_consumed',
    `Something read the body first and kept no bytes, so the signature cannot be checked. ${fix}`,
  );
}

export function bodyTooLarge({ maxBodyBytes }: Pick<BodyLimits, 'maxBodyBytes'>): HookonceError {
  return new HookonceError(
    'body_too_large',
    `The body is over ${maxBodyBytes} bytes. If it is genuine, raise \`maxBodyBytes\`.`,
  );
}

export function bodyTimeout({ bodyTimeoutMs }: BodyLimits): HookonceError {
  return new HookonceError(
    'body_timeout',
    `The body did not arrive within ${bodyTimeoutMs} ms. On a slow link, raise \`bodyTimeoutMs\`.`,
  );
}

export function bodyAborted(cause?: unknown): HookonceError {
  return new HookonceError(
    'body_aborted',
    'The connection ended before the whole body arrived. If this happens often, check your proxy.',
    { cause },
  );
}
