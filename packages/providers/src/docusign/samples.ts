import type { ProviderDefinition } from '@hookonce/core';
import type { DocusignPayload } from './events.ts';
import { ENVELOPE_TYPES, RECIPIENT_TYPES } from './names.ts';

const accountId = '00000000-0000-4000-8000-000000000001';
const userId = '00000000-0000-4000-8000-000000000002';

export const samples: ProviderDefinition['samples'] = {
  types: [...ENVELOPE_TYPES, ...RECIPIENT_TYPES],
  payload: (type, envelopeId) =>
    ({
      event: type,
      apiVersion: 'v2.1',
      uri: `/restapi/v2.1/accounts/${accountId}/envelopes/${envelopeId}`,
      retryCount: 0,
      configurationId: 1,
      generatedDateTime: '2026-09-21T14:13:20.0000000Z',
      data: {
        accountId,
        userId,
        envelopeId,
        ...(type.startsWith('recipient-') && { recipientId: '1' }),
      },
    }) satisfies DocusignPayload,
};
