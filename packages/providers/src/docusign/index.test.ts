import { expect, it } from 'vitest';
import { endpoint, hmac, SECRET } from '../../test/harness.ts';
import { docusign } from './index.ts';

const TIME = '2026-09-21T14:13:20.0000001Z';
const message = (data = {}, more = {}) => ({
  event: 'recipient-delivered',
  retryCount: 0,
  generatedDateTime: TIME,
  data: { envelopeId: 'd1', recipientId: '1', ...data },
  ...more,
});

it.each([1, 2, 100])('accepts a match in header %i', async (number) => {
  const body = JSON.stringify(message());
  const headers = {
    'X-DocuSign-Signature-1': hmac(body, 'base64', 'other'),
    [`X-DocuSign-Signature-${number}`]: hmac(body, 'base64'),
  };
  expect(await endpoint(docusign()).deliver({ headers, body })).toBe('processed');
});

it('signs with each secret in a header of its own', () => {
  const { headers, body } = endpoint(docusign()).sign({ secret: ['other', SECRET] });
  expect(headers['x-docusign-signature-2']).toBe(hmac(body, 'base64'));
});

it.each([
  [
    'a retry',
    message({ envelopeSummary: { status: 'completed' } }, { retryCount: 1 }),
    'duplicate',
  ],
  ['another signer', message({ recipientId: '2' }), 'processed'],
  ['another envelope', message({ envelopeId: 'd2' }), 'processed'],
  ['another type', message({}, { event: 'recipient-completed' }), 'processed'],
  [
    'the same signer again',
    message({}, { generatedDateTime: TIME.replace('1Z', '2Z') }),
    'processed',
  ],
  ['a message without a time', message({}, { generatedDateTime: undefined }), 'payload_invalid'],
])('after one event, takes %s for what it is', async (_, next, outcome) => {
  const { send } = endpoint(docusign());
  await send(message());
  expect(await send(next)).toBe(outcome);
});

it('tells apart events without an envelope by their data', async () => {
  const { send, events } = endpoint(docusign());
  const created = { event: 'template-created', generatedDateTime: TIME };
  await send({ ...created, retryCount: 0, data: { templateId: 't1' } });
  expect(await send({ ...created, retryCount: 1, data: { templateId: 't1' } })).toBe('duplicate');
  expect(await send({ ...created, retryCount: 0, data: { templateId: 't2' } })).toBe('processed');
  expect(events[0].id).toBe(
    `template-created/${TIME}/17e84dd054190eb72c30634d0a044c5a618e62bdda67d879223228943fed1fff/`,
  );
});

it('takes a message that embeds 12 MB of documents', async () => {
  const envelopeSummary = { envelopeDocuments: [{ PDFBytes: 'A'.repeat(12_000_000) }] };
  expect(await endpoint(docusign()).send(message({ envelopeSummary }))).toBe('processed');
});
