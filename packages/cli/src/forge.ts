import { randomBytes } from 'node:crypto';
import type { Provider } from '@hookonce/core';
import { inspectScheme, testKeyPair } from '@hookonce/core/testing';
import type { Outgoing } from './post.ts';

/** A key that no endpoint has, of the same kind as `secret`. Every shared secret can be bytes. */
export function wrongSecret(provider: Provider<object>, secret: string): string | Buffer {
  const isPrivateKey = secret.startsWith('-----BEGIN ') && inspectScheme(provider).hasKeyPair;
  return isPrivateKey
    ? testKeyPair(provider).privateKey
    : Buffer.from(randomBytes(24).toString('hex'));
}

/** Changes the body after signing. It stays valid JSON, so that only a signature check objects. */
export function tamper({ body, ...rest }: Outgoing): Outgoing {
  const text = Buffer.from(body).toString('latin1');
  const changed = /{\s*"/.test(text) ? text.replace('{', '{"tampered":true,') : `${text} `;
  return { ...rest, body: Buffer.from(changed, 'latin1') };
}

export const secondsAgo = (seconds: number): number => Math.floor(Date.now() / 1000) - seconds;
