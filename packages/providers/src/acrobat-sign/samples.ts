import type { Samples } from '@hookonce/core';
import { ISO_TIME, SIGNER, TITLE } from '../shared/sample-values.ts';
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
};
