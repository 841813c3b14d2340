import type { ProviderDefinition } from '@hookonce/core';
import { SIGNER, UNIX_TIME } from '../shared/sample-values.ts';
import { scenariosOf } from '../shared/scenarios.ts';
import type { YousignPayload } from './events.ts';
import { APPROVER_TYPES, REQUEST_TYPES, SIGNER_TYPES } from './names.ts';

const ENDED = /^signature_request\.(done|declined|rejected|expired|canceled|deleted)$/;

export const samples: ProviderDefinition['samples'] = {
  types: [...REQUEST_TYPES, ...SIGNER_TYPES, ...APPROVER_TYPES],
  payload: (type, id) =>
    ({
      event_id: id,
      event_name: type,
      event_time: String(UNIX_TIME),
      subscription_id: 'subscription_sample',
      subscription_description: 'Sample subscription',
      sandbox: true,
      data: {
        signature_request: { id: 'request_sample', status: ENDED.exec(type)?.[1] ?? 'ongoing' },
        ...(type.startsWith('signer.') && {
          signer: {
            id: 'signer_sample',
            status: type === 'signer.done' ? 'signed' : 'notified',
            info: { email: SIGNER.email },
          },
        }),
        ...(type.startsWith('approver.') && {
          approver: {
            id: 'approver_sample',
            status: /(approved|rejected)$/.exec(type)?.[0] ?? 'notified',
          },
        }),
      },
    }) satisfies YousignPayload,
  headers: () => ({ 'X-Yousign-Retry': '0' }),
  places: () => ({ signerId: ['data.signer.id'], signerEmail: ['data.signer.info.email'] }),
  scenarios: scenariosOf({
    start: ['signature_request.activated'],
    viewed: 'signer.link_opened',
    signed: 'signer.done',
    completed: 'signature_request.done',
    declined: ['signer.declined', 'signature_request.declined'],
    voided: 'signature_request.canceled',
    expired: 'signature_request.expired',
  }),
};
