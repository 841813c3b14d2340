import { expect, it } from 'vitest';
import { endpoint } from '../../test/harness.ts';
import { cecursign } from './index.ts';

it.each([
  [{ envelopeId: 'd1' }, 'd1'],
  [{ recipientId: 'r1' }, undefined],
])('hands on a short payload that holds only %j', async (id, subject) => {
  const { send, events } = endpoint(cecursign());
  const data = { ...id, payloadIncomplete: true };
  expect(await send({ eventId: 'e1', event: 'ENVELOPE_COMPLETED', data })).toBe('processed');
  expect(events[0].payload.data).toEqual(data);
  expect(events[0].subject).toBe(subject);
});

it('knows a resend by `eventId`, under a new delivery id', async () => {
  const { deliver, sign } = endpoint(cecursign());
  const { headers, body } = sign();
  await deliver({ headers: { ...headers, 'x-cecur-delivery': '1' }, body });
  expect(await deliver({ headers: { ...headers, 'x-cecur-delivery': '2' }, body })).toBe(
    'duplicate',
  );
});
