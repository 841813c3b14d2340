import { expect, it } from 'vitest';
import { endpoint, hmac } from '../../test/harness.ts';
import { signwell } from './index.ts';

const provider = signwell({ allowUnsignedPayload: true });

function delivery(type, time, object, email) {
  const event = { type, time, hash: hmac(`${type}@${time}`), related_signer: email && { email } };
  return { headers: {}, body: JSON.stringify({ event, data: { object } }) };
}

it('derives an id for each signer, document and time, though the hash is shared', async () => {
  const { deliver, events } = endpoint(provider);
  await deliver(delivery('document_viewed', 1, { id: 'd1' }, 'a@example.com'));
  await deliver(delivery('document_viewed', 1, { id: 'd1' }, 'b@example.com'));
  await deliver(delivery('document_viewed', 1, { id: 'd2' }, 'a@example.com'));
  await deliver(delivery('document_viewed', '2', { id: 'd1' }, 'a@example.com'));
  await deliver(delivery('template_error', 1));
  expect(events.map(({ id }) => id)).toEqual([
    'document_viewed/1/d1/a@example.com',
    'document_viewed/1/d1/b@example.com',
    'document_viewed/1/d2/a@example.com',
    'document_viewed/2/d1/a@example.com',
    'template_error/1//',
  ]);
});

it('runs both signatures of one person who has two roles, in one second', async () => {
  const { deliver } = endpoint(provider);
  const signed = (status) => delivery('document_signed', 1, { id: 'd1', status }, 'a@example.com');
  await deliver(signed('Pending'));
  expect(await deliver(signed('Completed'))).toBe('processed');
});
