import { expect, it } from 'vitest';
import { endpoint, hmac, NOW } from '../../test/harness.ts';
import { boldsign } from './index.ts';

const body = '{"event":{"id":"e1","eventType":"Completed"}}';
const good = hmac(`${NOW}.${body}`);
const other = hmac(`${NOW}.${body}`, 'hex', 'other');

it.each([
  ['s0', `s0=${good}`, 'processed'],
  ['s0 of two', `s0=${good}, s1=${other}`, 'processed'],
  ['s1', `s0=${other}, s1=${good}`, 'processed'],
  ['v1', `s0=${other}, v1=${good}`, 'signature_mismatch'],
])('checks a digest in %s', async (_, digests, outcome) => {
  const headers = { 'X-BoldSign-Signature': `t=${NOW}, ${digests}` };
  expect(await endpoint(boldsign()).deliver({ headers, body })).toBe(outcome);
});

it('answers the unsigned Verification, and neither runs nor records its body', async () => {
  const { answer, deliver, sign, events } = endpoint(boldsign());
  const probe = { headers: { 'X-BoldSign-Event': 'Verification' }, body };
  expect(await answer(probe)).toMatchObject({ status: 200 });
  expect(events).toEqual([]);
  expect(await deliver(sign({ body }))).toBe('processed');
});

it('wants a signature for any other event', async () => {
  const unsigned = { headers: { 'X-BoldSign-Event': 'Completed' }, body };
  expect(await endpoint(boldsign()).deliver(unsigned)).toBe('signature_missing');
});
