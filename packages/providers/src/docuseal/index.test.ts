import { expect, it } from 'vitest';
import { endpoint, hmac, NOW } from '../../test/harness.ts';
import { docuseal } from './index.ts';

const timestamp = '2026-09-21T14:13:20.001Z';
const viewed = { event_type: 'form.viewed', timestamp, data: { id: 7, status: 'opened' } };

it.each([
  ['a retry, whose data is read again', { data: { id: 7, status: 'completed' } }, 'duplicate'],
  ['another signer', { data: { id: 8, status: 'opened' } }, 'processed'],
  ['another type', { event_type: 'form.started' }, 'processed'],
  ['the same signer again', { timestamp: timestamp.replace('1Z', '2Z') }, 'processed'],
  ['an event about nothing', { data: {} }, 'payload_invalid'],
])('after one event, takes %s for what it is', async (_, changed, outcome) => {
  const { send } = endpoint(docuseal());
  await send(viewed);
  expect(await send({ ...viewed, ...changed })).toBe(outcome);
});

it.each([
  ['form.completed', { id: 7, submission_id: 3 }, '3'],
  ['form.completed', { id: 7, submission: { id: 3 } }, '3'],
  ['submission.archived', { id: 3 }, '3'],
  ['template.updated', { id: 3 }, undefined],
])('gives %s with %j the subject %s', async (type, data, subject) => {
  const { send, events } = endpoint(docuseal());
  await send({ event_type: type, timestamp, data });
  expect(events[0].subject).toBe(subject);
});

it.each(['DIGEST', `${NOW}`, `${NOW}.`, '.DIGEST', `${NOW}.DIGEST.1`])(
  'refuses the header %s',
  async (template) => {
    const body = JSON.stringify(viewed);
    const headers = { 'x-docuseal-signature': template.replace('DIGEST', hmac(`${NOW}.${body}`)) };
    expect(await endpoint(docuseal()).deliver({ headers, body })).toBe('signature_malformed');
  },
);
