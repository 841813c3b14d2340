import type { Samples } from '@hookonce/core';
import { ISO_TIME, SIGNER, TITLE } from '../shared/sample-values.ts';
import { scenariosOf } from '../shared/scenarios.ts';
import type { AcrobatSignPayload } from './events.ts';
import { AGREEMENT_TYPES } from './names.ts';

export const samples: Samples = {
  types: AGREEMENT_TYPES,
  payload: (event, webhookNotificationId) =>
    ({
      webhookNotificationId,
      event,
      eventDate: ISO_TIME,
      participantUserId: 'participant_sample',
      participantUserEmail: SIGNER.email,
      agreement: { id: 'agreement_sample', name: TITLE },
    }) satisfies AcrobatSignPayload,
  places: () => ({ signerId: ['participantUserId'], signerEmail: ['participantUserEmail'] }),
  scenarios: scenariosOf({
    start: ['AGREEMENT_CREATED'],
    viewed: 'AGREEMENT_EMAIL_VIEWED',
    signed: 'AGREEMENT_ACTION_COMPLETED',
    completed: 'AGREEMENT_WORKFLOW_COMPLETED',
    declined: ['AGREEMENT_REJECTED'],
    voided: 'AGREEMENT_RECALLED',
    expired: 'AGREEMENT_EXPIRED',
  }),
};
