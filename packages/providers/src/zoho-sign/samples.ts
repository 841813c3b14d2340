import type { Samples } from '@hookonce/core';
import { SIGNER, TITLE, UNIX_TIME } from '../shared/sample-values.ts';
import { scenariosOf, signerAt } from '../shared/scenarios.ts';
import type { ZohoSignPayload } from './events.ts';
import { REQUEST_TYPES } from './names.ts';

export const samples: Samples = {
  types: REQUEST_TYPES,
  payload: (type, id) =>
    ({
      notifications: {
        operation_type: type,
        performed_at: UNIX_TIME * 1000,
        performed_by_email: SIGNER.email,
        performed_by_name: SIGNER.name,
        action_id: '1',
      },
      requests: { request_id: id, request_name: TITLE },
    }) satisfies ZohoSignPayload,
  places: () => signerAt('notifications', ['action_id', 'performed_by_email', 'performed_by_name']),
  scenarios: scenariosOf({
    start: ['RequestSubmitted'],
    viewed: 'RequestViewed',
    signed: 'RequestSigningSuccess',
    completed: 'RequestCompleted',
    declined: ['RequestRejected'],
    voided: 'RequestRecalled',
    expired: 'RequestExpired',
  }),
};
