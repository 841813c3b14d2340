import { createHmac } from 'node:crypto';
import { createReceiver, defineProvider, timestampedHmac } from '../src/index.ts';

export const SECRET = 'acme-secret';

export const acme = (changes = {}) =>
  defineProvider({
    name: 'acme',
    scheme: timestampedHmac({ header: 'Acme-Signature' }),
    id: 'id',
    type: 'type',
    ...changes,
  });

export function delivery(payload = { id: '1', type: 'a' }, headers = {}) {
  const body = typeof payload === 'string' ? payload : JSON.stringify(payload);
  const t = Math.floor(Date.now() / 1000);
  const digest = createHmac('sha256', SECRET).update(`${t}.${body}`).digest('hex');
  return { headers: { 'acme-signature': `t=${t},v1=${digest}`, ...headers }, body };
}

export function receiverWith(options = {}) {
  const errors = [];
  const onError = (error) => errors.push(error);
  const named = options.store && { namespace: 'acme' };
  const all = { provider: acme(), secret: SECRET, onError, ...named, ...options };
  return { ...createReceiver(all), errors, codes: () => errors.map(({ code }) => code) };
}
