import type { ProviderDefinition } from '@hookonce/core';
import type { BbSignCompletion, BbSignEnvelope, BbSignEvents, BbSignSigner } from './events.ts';

const TIME = '2026-09-21T14:13:20Z';
const ENVELOPE_ID = '00000000-0000-4000-8000-000000000001';
const DOCUMENT_ID = '00000000-0000-4000-8000-000000000002';

const envelope = (status: BbSignEnvelope['status']): BbSignEnvelope => ({
  id: ENVELOPE_ID,
  title: 'Sample agreement',
  status,
  createdAt: '2026-09-20T09:00:00Z',
  expiresAt: null,
});

const signer = (status: BbSignSigner['status']): BbSignSigner => ({
  id: '00000000-0000-4000-8000-000000000003',
  email: 'signer@example.com',
  name: 'Sample Signer',
  signOrder: 1,
  status,
  signedAt: status === 'SIGNED' ? TIME : null,
});

const completion: BbSignCompletion = {
  documentsPath: `/api/v1/envelopes/${ENVELOPE_ID}/documents`,
  documents: [
    {
      documentId: DOCUMENT_ID,
      filename: 'agreement.pdf',
      originalSha256: 'a'.repeat(64),
      signedSha256: 'b'.repeat(64),
    },
  ],
};

const DATA: { [Type in keyof BbSignEvents]: BbSignEvents[Type]['data'] } = {
  'envelope.completed': { envelope: envelope('COMPLETED'), ...completion },
  'envelope.sent': { envelope: envelope('SENT') },
  'envelope.cancelled': { envelope: envelope('CANCELLED') },
  'envelope.expired': { envelope: envelope('EXPIRED') },
  'envelope.evidence_issued': { envelope: envelope('COMPLETED'), ...completion },
  'signer.signed': { envelope: envelope('SENT'), signer: signer('SIGNED') },
  'signer.viewed': { envelope: envelope('SENT'), signer: signer('PENDING') },
  'document.restored': {
    envelope: envelope('COMPLETED'),
    document: { id: DOCUMENT_ID, kind: 'SIGNED', outcome: 'RESTORED' },
  },
};

export const samples: ProviderDefinition['samples'] = {
  types: Object.keys(DATA) as [string, ...string[]],
  payload: (type, id) => ({
    id,
    type,
    apiVersion: '2026-08-09',
    createdAt: TIME,
    data: structuredClone(DATA[Object.hasOwn(DATA, type) ? (type as never) : 'envelope.sent']),
  }),
  headers: ({ id, type }) => ({ 'X-BBSign-Event-Id': id, 'X-BBSign-Event-Type': type }),
};
