import { createHmac } from 'node:crypto';
import { createReceiver, type Provider } from '@hookonce/core';
import { signDelivery } from '@hookonce/core/testing';

export const SECRET = 'whsec_c2FtcGxlLXNlY3JldA==';
export const NOW = 1_790_000_000;

export function hmac(text: string, encoding: 'hex' | 'base64' = 'hex', key = SECRET) {
  return createHmac('sha256', key).update(text).digest(encoding);
}

/** A receiver with its clock at NOW, and a record of what it handled and refused. */
export function endpoint(provider: Provider<object>, options = {}) {
  const events = [];
  const errors = [];
  const outcomes = [];
  const receiver = createReceiver({
    provider,
    secret: SECRET,
    now: () => NOW * 1000,
    on: { '*': (event) => events.push(event) },
    onError: (error) => errors.push(error),
    onResult: ({ outcome }) => outcomes.push(outcome),
    ...options,
  });
  const answer = (delivery) => receiver.handle(delivery);
  const sign = (more = {}) => signDelivery({ provider, secret: SECRET, timestamp: NOW, ...more });
  async function deliver(delivery) {
    await answer(delivery);
    return outcomes.at(-1);
  }
  return { events, errors, answer, sign, deliver, send: (payload) => deliver(sign({ payload })) };
}

/** A form as the platform's own encoder writes it. */
export async function multipart(fields: Record<string, string | Blob>) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  const encoded = new Response(form);
  return {
    headers: { 'content-type': encoded.headers.get('content-type') },
    body: await encoded.text(),
  };
}
