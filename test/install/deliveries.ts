import { samplePayload, signDelivery } from '@hookonce/core/testing';
import { signclad } from '@hookonce/providers';
import { expect } from 'vitest';
import { env } from './projects.ts';

export const signing = { provider: signclad(), secret: env.SIGNCLAD_SECRET };

/** Resolves to the answer's status, and the word in its body. */
export async function deliver(url, delivery) {
  const response = await fetch(url, { method: 'POST', duplex: 'half', ...delivery });
  const text = await response.text();
  return `${response.status} ${/^{"(?:status|code)":"(\w+)"}$/.exec(text)?.[1] ?? text}`;
}

/** What every host must do with a Signclad endpoint. */
export async function expectEndpoint(url) {
  const genuine = signDelivery(signing);
  const payload = { ...samplePayload(signing.provider, { id: 'large' }), pad: '🖋'.repeat(200_000) };
  expect([
    await deliver(url, signDelivery({ ...signing, secret: 'forged' })),
    await deliver(url, { ...genuine, body: `${genuine.body} ` }),
    await deliver(url, { ...genuine, body: 'not JSON' }),
    await deliver(url, genuine),
    await deliver(url, genuine),
    await deliver(url, signDelivery({ ...signing, payload })),
  ]).toEqual([
    '401 signature_mismatch',
    '401 signature_mismatch',
    '401 signature_mismatch',
    '200 processed',
    '200 duplicate',
    '200 processed',
  ]);
}
