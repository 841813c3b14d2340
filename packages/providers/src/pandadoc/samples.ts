import type { Samples } from '@hookonce/core';
import { ISO_TIME, SIGNER, TITLE } from '../shared/sample-values.ts';
import type { PandadocPayload } from './events.ts';
import { DOCUMENT_TYPES } from './names.ts';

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
};
