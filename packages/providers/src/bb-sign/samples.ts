import type { ProviderDefinition } from '@hookonce/core';
import { ISO_TIME, SIGNER, TITLE } from '../shared/sample-values.ts';
import { scenariosOf, signerAt } from '../shared/scenarios.ts';
import type { BbSignCompletion, BbSignEnvelope, BbSignEvents, BbSignSigner } from './events.ts';

const ENVELOPE_ID = '00000000-0000-4000-8000-000000000001';
const DOCUMENT_ID = '00000000-0000-4000-8000-000000000002';
const DOCUMENTS_PATH = `/api/v1/envelopes/${ENVELOPE_ID}/documents`;

const envelope = (status: BbSignEnvelope['status']): BbSignEnvelope => ({
  id: ENVELOPE_ID,
  title: TITLE,
  status,
  createdAt: '2026-09-20T09:00:00Z',
  expiresAt: null,
});

const signer = (status: BbSignSigner['status']): BbSignSigner => ({
  id: '00000000-0000-4000-8000-000000000003',
  ...SIGNER,
  signOrder: 1,
  status,
  signedAt: status === 'SIGNED' ? ISO_TIME : null,
  authMethod: status === 'SIGNED' ? 'EMAIL_LINK' : null,
});

const completion: BbSignCompletion = {
  evidenceStatus: 'ISSUED',
  signedDocumentsStatus: 'READY',
  documentsPath: DOCUMENTS_PATH,
  documents: [
    {
      documentId: DOCUMENT_ID,
      filename: 'agreement.pdf',
      originalSha256: 'a'.repeat(64),
      signedSha256: 'b'.repeat(64),
    },
  ],
  evidenceCertificate: {
    evidenceId: '00000000-0000-4000-8000-000000000004',
    sha256: 'c'.repeat(64),
    auditTrailSha256: 'd'.repeat(64),
    language: 'en',
    downloadPath: `/api/v1/envelopes/${ENVELOPE_ID}/evidence-certificate/download`,
  },
  auditChainHead: {
    seq: 4,
    hash: 'e'.repeat(64),
    auditCoverage: {
      level: 'FULL',
      fullRows: 4,
      partialRows: 0,
      lastPartialAt: null,
      reasons: [],
      migratedAt: null,
    },
  },
};

const DATA: { [Type in keyof BbSignEvents]: BbSignEvents[Type]['data'] } = {
  'envelope.completed': {
    envelope: envelope('COMPLETED'),
    ...completion,
    retention: { archivesAt: null, deletesAt: '2027-09-22T00:00:00Z' },
  },
  'envelope.sent': { envelope: envelope('SENT') },
  'envelope.cancelled': { envelope: envelope('CANCELLED') },
  'envelope.expired': { envelope: envelope('EXPIRED') },
  'envelope.evidence_issued': { envelope: envelope('COMPLETED'), ...completion },
  'signer.signed': { envelope: envelope('SENT'), signer: signer('SIGNED') },
  'signer.viewed': { envelope: envelope('SENT'), signer: signer('PENDING') },
  'document.restored': {
    envelope: envelope('COMPLETED'),
    document: {
      id: DOCUMENT_ID,
      kind: 'SIGNED',
      outcome: 'RESTORED',
      reason: null,
      availableUntil: '2026-09-28T00:00:00Z',
      downloadPath: DOCUMENTS_PATH,
    },
  },
};

export const samples: ProviderDefinition['samples'] = {
  types: Object.keys(DATA) as [string, ...string[]],
  payload: (type, id) => ({
    id,
    type,
    apiVersion: '2026-08-09',
    createdAt: ISO_TIME,
    data: structuredClone(DATA[Object.hasOwn(DATA, type) ? (type as never) : 'envelope.sent']),
  }),
  headers: ({ id, type }) => ({ 'X-BBSign-Event-Id': id, 'X-BBSign-Event-Type': type }),
  places: () => signerAt('data.signer'),
  scenarios: scenariosOf({
    start: ['envelope.sent'],
    viewed: 'signer.viewed',
    signed: 'signer.signed',
    completed: 'envelope.completed',
    voided: 'envelope.cancelled',
    expired: 'envelope.expired',
  }),
};
