import { randomBytes } from 'node:crypto';
import type { Provider } from '@hookonce/core';
import type { Outgoing } from './post.ts';

/** A key that no endpoint has. Bytes, which every scheme takes as they are. */
export const wrongSecret = (): Buffer => randomBytes(32);

/** Changes the body after signing. It stays valid JSON, so that only a signature check objects. */
export function tamper({ headers, body }: Outgoing): Outgoing {
  const text = Buffer.from(body).toString('latin1');
  const changed = /{\s*"/.test(text) ? text.replace('{', '{"tampered":true,') : `${text} `;
  return { headers, body: Buffer.from(changed, 'latin1') };
}

/** Puts other text in the place of each digest, or without any, takes the signature away. */
export function replaceDigest(
  { scheme }: Provider<object>,
  { headers, body }: Outgoing,
  replacement?: string,
): Outgoing {
  if (scheme.signs === 'fields') {
    const field = new RegExp(`("${scheme.digestPath.split('.').at(-1)}"):"[^"]*"`);
    const changed = replacement === undefined ? '"unsigned":true' : `$1:"${replacement}"`;
    return { headers, body: String(body).replace(field, changed) };
  }
  const { timestamp = '', id = '' } = scheme.read(headers) ?? {};
  const written = scheme.write({ digests: [replacement ?? ''], timestamp, id });
  const rest = Object.entries(headers).filter(([name]) => !(name in written));
  const signature = replacement === undefined ? {} : (written as Outgoing['headers']);
  return { headers: { ...Object.fromEntries(rest), ...signature }, body };
}

export function signsTime({ scheme }: Provider<object>): boolean {
  return scheme.signs === 'body' && scheme.signedPrefix !== undefined;
}

export const secondsAgo = (seconds: number): number => Math.floor(Date.now() / 1000) - seconds;
