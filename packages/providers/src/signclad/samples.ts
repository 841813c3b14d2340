import type { ProviderDefinition } from '@hookonce/core';
import { ISO_TIME, RELATED_SIGNER, SIGNER, TITLE, UNIX_TIME } from '../shared/sample-values.ts';
import { scenariosOf } from '../shared/scenarios.ts';
import type { SigncladEvents, SigncladPayload } from './events.ts';

// Signclad documents only the statuses of a completed document. The others are placeholders.
function documentEvent(type: string, id: string): SigncladPayload {
  const completed = type === 'document_completed';
  const signed = completed || type === 'document_signed';
  return {
    event: {
      id,
      time: UNIX_TIME,
      type,
      sequence: completed ? 4 : 2,
      related_signer: { ...SIGNER },
    },
    data: {
      account_id: 'account_sample',
      workspace_id: 'workspace_sample',
      object: {
        id: 'document_sample',
        status: completed ? 'Completed' : 'Pending',
        name: TITLE,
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
    type === 'ping' ? { event: { id, time: UNIX_TIME, type } } : { ...documentEvent(type, id) },
  headers: ({ id, type }) => ({ 'X-Signclad-Event': type, 'X-Signclad-Event-Id': id }),
  places: () => RELATED_SIGNER,
  scenarios: scenariosOf({
    viewed: 'document_viewed',
    signed: 'document_signed',
    completed: 'document_completed',
    declined: ['document_declined'],
  }),
};
