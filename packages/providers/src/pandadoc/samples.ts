import type { Samples } from '@hookonce/core';
import { ISO_TIME, SIGNER, TITLE } from '../shared/sample-values.ts';
import { scenariosOf } from '../shared/scenarios.ts';
import type { PandadocPayload } from './events.ts';
import { DOCUMENT_TYPES } from './names.ts';

const changeTo = (status: string) => ({
  type: 'document_state_changed',
  set: { 'data.status': `document.${status}` },
});

export const samples: Samples = {
  types: DOCUMENT_TYPES,
  payload: (event, id) =>
    ({
      event,
      data: {
        id,
        name: TITLE,
        status: /state_changed|pdf_ready/.test(event) ? 'document.completed' : 'document.viewed',
        date_modified: ISO_TIME,
        ...(event === 'recipient_completed' && {
          action_by: { id: 'recipient_sample', email: SIGNER.email },
          action_date: ISO_TIME,
        }),
      },
    }) satisfies PandadocPayload,
  places: (type) => ({
    occurredAt: [
      'data.date_modified',
      ...(type === 'recipient_completed' ? ['data.action_date'] : []),
    ],
    signerId: ['data.action_by.id'],
    signerEmail: ['data.action_by.email'],
  }),
  scenarios: scenariosOf({
    start: [changeTo('draft'), changeTo('sent')],
    viewed: changeTo('viewed'),
    signed: 'recipient_completed',
    completed: changeTo('completed'),
    declined: [changeTo('declined')],
    expired: changeTo('voided'),
  }),
};
