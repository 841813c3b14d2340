import type { ProviderDefinition } from '@hookonce/core';
import type { SuresignSignerCompleted } from './events.ts';

export const samples: ProviderDefinition['samples'] = {
  types: ['signer_completed'],
  payload: (type, id) =>
    ({
      attempt: 1,
      client_id: id,
      data: { client_id: 'esign_sample', file_id: 'file_sample', status: 'completed' },
      esign_client_id: 'esign_sample',
      event_type: type as 'signer_completed',
      org_id: 'org_sample',
      signer_id: 'signer_sample',
    }) satisfies SuresignSignerCompleted,
  headers: ({ id }) => ({ 'Suresign-Webhook-Id': id }),
  places: () => ({ subject: ['esign_client_id', 'data.client_id'], signerId: ['signer_id'] }),
};
