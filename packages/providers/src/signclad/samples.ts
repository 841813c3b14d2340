import type { ProviderDefinition } from '@hookonce/core';
import type { SigncladEvents, SigncladPayload } from './events.ts';

const TIME = 1_790_000_000;
const ISO_TIME = '2026-09-21T14:13:20Z';
const SIGNER = { email: 'signer@example.com', name: 'Sample Signer' };

// Signclad documents only the statuses of a completed document. The others are placeholders.
function documentEvent(type: string, id: string): SigncladPayload {
  const completed = type === 'document_completed';
  const signed = completed || type === 'document_signed';
  return {
    event: { id, time: TIME, type, sequence: completed ? 4 : 2, related_signer: { ...SIGNER } },
    data: {
      account_id: 'account_sample',
      workspace_id: 'workspace_sample',
      object: {
        id: 'document_sample',
        status: completed ? 'Completed' : 'Pending',
        name: 'Sample agreement',
        completed_at: completed ? ISO_TIME : null,
        completed_pdf_url: null,
        audit_trail_url: null,
        recipients: [
          {
            id: 'recipient_sample',
            ...SIGNER,
            status: signed ? 'completed' : 'pending',
            signed_at: signed ? ISO_TIME : null,
            bounced: false,
          },
        ],
      },
    },
  };
}

export const samples: ProviderDefinition['samples'] = {
  types: [
    'document_completed',
    'document_declined',
    'document_error',
    'document_viewed',
    'document_in_progress',
    'document_signed',
    'ping',
  ] satisfies [keyof SigncladEvents, ...(keyof SigncladEvents)[]],
  payload: (type, id) =>
    type === 'ping' ? { event: { id, time: TIME, type } } : { ...documentEvent(type, id) },
  headers: ({ id, type }) => ({ 'X-Signclad-Event': type, 'X-Signclad-Event-Id': id }),
};
