import { randomBytes } from 'node:crypto';
import type { Outgoing } from './post.ts';

/** A key that no endpoint has. Bytes, which every scheme takes as they are. */
export const wrongSecret = (): Buffer => randomBytes(32);

/** Changes the body after signing. It stays valid JSON, so that only a signature check objects. */
export function tamper({ headers, body }: Outgoing): Outgoing {
  const text = Buffer.from(body).toString('latin1');
  const changed = /{\s*"/.test(text) ? text.replace('{', '{"tampered":true,') : `${text} `;
  return { headers, body: Buffer.from(changed, 'latin1') };
}

export const secondsAgo = (seconds: number): number => Math.floor(Date.now() / 1000) - seconds;
