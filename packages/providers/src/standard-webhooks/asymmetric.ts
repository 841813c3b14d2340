import { createHash, createHmac } from 'node:crypto';
import type { ProviderDefinition, RequestScheme } from '@hookonce/core';
import { layout } from './layout.ts';

const KEY_PREFIX = 'whpk_';

/** `v2a` with an endpoint id, and `v1a` without. Neither accepts the other's signatures. */
export function asymmetric(endpointId: string | undefined): RequestScheme {
  const { read, write } = layout(endpointId === undefined ? 'v1a' : 'v2a');
  return {
    signs: 'request',
    header: 'webhook-signature',
    algorithm: 'ed25519',
    encoding: 'base64',
    covers: ['body', 'id', 'time'],
    read: ({ headers }) => read(headers),
    write: (parts) => ({ headers: write(parts) }),
    content({ id, timestamp, body }) {
      if (endpointId === undefined) return [`${id}.${timestamp}.`, body];
      return [
        createHash('sha256').update(`${endpointId}.${id}.${timestamp}.`).update(body).digest(),
      ];
    },
    decodeKey(secret) {
      if (secret.startsWith(KEY_PREFIX))
        return Buffer.from(secret.slice(KEY_PREFIX.length), 'base64');
      throw new TypeError(`Hookonce: a public key starts with ${KEY_PREFIX}.`);
    },
    encodeKey: (key) => KEY_PREFIX + key.toString('base64'),
  };
}

/** The answer shows that this endpoint has the newest public key and knows its own id. */
export function answerChallenge(endpointId: string): ProviderDefinition['challenge'] {
  return async ({ headers, keys }) => {
    const challenge = headers['webhook-challenge'];
    // A signed request is an event, whatever else it carries.
    if (!challenge || headers['webhook-signature'] || headers['svix-signature']) return undefined;
    const [newest] = await keys();
    const endpointKey = Buffer.concat([newest as Buffer, Buffer.from(`.${endpointId}`)]);
    const key = createHmac('sha256', endpointKey).update('wev-v1').digest();
    const response = createHmac('sha256', key).update(challenge).digest('base64');
    return { headers: { 'webhook-challenge-response': `v2a,${response}` } };
  };
}
