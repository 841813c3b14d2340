import type { ProviderDefinition } from '@hookonce/core';
import { SIGNER } from '../shared/sample-values.ts';
import { scenariosOf, signerAt } from '../shared/scenarios.ts';
import type { DocusignPayload } from './events.ts';
import { ENVELOPE_TYPES, RECIPIENT_TYPES } from './names.ts';

const accountId = '00000000-0000-4000-8000-000000000001';
const userId = '00000000-0000-4000-8000-000000000002';

const IN_SUMMARY = 'data.envelopeSummary.recipients.signers.0';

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
        ...(type.startsWith('recipient-') && {
          recipientId: '1',
          envelopeSummary: {
            status: 'sent',
            recipients: { signers: [{ recipientId: '1', ...SIGNER }] },
          },
        }),
      },
    }) satisfies DocusignPayload,
  places: (type) =>
    type.startsWith('recipient-')
      ? { ...signerAt(IN_SUMMARY), signerId: ['data.recipientId', `${IN_SUMMARY}.recipientId`] }
      : {},
  scenarios: scenariosOf({
    start: ['envelope-created', 'envelope-sent'],
    viewed: 'recipient-delivered',
    signed: 'recipient-completed',
    completed: 'envelope-completed',
    declined: ['recipient-declined', 'envelope-declined'],
    voided: 'envelope-voided',
    expired: {
      type: 'envelope-voided',
      set: { 'data.envelopeSummary': { status: 'voided', voidedReason: 'Envelope has expired.' } },
    },
  }),
};
