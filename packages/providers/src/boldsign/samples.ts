import type { ProviderDefinition } from '@hookonce/core';
import { SIGNER, TITLE, UNIX_TIME } from '../shared/sample-values.ts';
import { scenariosOf, signerAt } from '../shared/scenarios.ts';
import type { BoldsignEvents, BoldsignPayload, BoldsignSigner } from './events.ts';
import {
  DOCUMENT_TYPES,
  IDENTITY_VERIFICATION_TYPES,
  KBA_TYPES,
  SENDER_IDENTITY_TYPES,
  TEMPLATE_TYPES,
} from './names.ts';

const documentId = 'document_sample';
const SENDER = { name: 'Sample Sender', email: 'sender@example.com' };

function signer(type: string): BoldsignSigner {
  const unsigned = type === 'Declined' ? type : 'NotCompleted';
  return {
    id: 'signer_sample',
    signerName: SIGNER.name,
    signerEmail: SIGNER.email,
    status: /^(Signed|Completed)$/.test(type) ? 'Completed' : unsigned,
    order: 1,
    ...(type === 'DeliveryFailed' && { isDeliveryFailed: true }),
    isViewed: /^(Viewed|Signed|Completed|Declined)$/.test(type),
  };
}

function dataOf(type: string): BoldsignEvents[keyof BoldsignEvents]['data'] {
  if (type.startsWith('Template')) {
    return { object: 'template', templateId: 'template_sample', templateName: TITLE };
  }
  if (type.startsWith('SenderIdentity')) {
    const status = /(Verified|Denied|Revoked)$/.exec(type)?.[0] ?? 'Pending';
    return { object: 'senderIdentity', id: 'sender_sample', ...SENDER, status };
  }
  if (type.startsWith('IdentityVerification')) {
    return { object: 'identityVerification', documentId, signerDetail: signer(type) };
  }
  return {
    object: 'document',
    documentId,
    messageTitle: TITLE,
    status: /^(Completed|Declined|Revoked|Expired)$/.test(type) ? type : 'InProgress',
    senderDetail: { name: SENDER.name, emailAddress: SENDER.email },
    signerDetails: [signer(type)],
  };
}

export const samples: ProviderDefinition['samples'] = {
  types: [
    ...DOCUMENT_TYPES,
    ...IDENTITY_VERIFICATION_TYPES,
    ...KBA_TYPES,
    ...TEMPLATE_TYPES,
    ...SENDER_IDENTITY_TYPES,
  ],
  payload: (type, id) =>
    ({
      event: { id, created: UNIX_TIME, eventType: type, environment: 'Test' },
      ...(/^(Viewed|Signed|Declined)$/.test(type) && {
        context: { actor: { userType: 'Signer', id: 'signer_sample' } },
      }),
      data: dataOf(type),
    }) satisfies BoldsignPayload<string, unknown>,
  headers: ({ type }) => ({ 'X-BoldSign-Event': type }),
  places: () => ({
    ...signerAt('data.signerDetails.0', ['', 'signerEmail', 'signerName']),
    signerId: ['data.signerDetails.0.id', 'context.actor.id'],
  }),
  scenarios: scenariosOf({
    start: ['Sent'],
    viewed: 'Viewed',
    signed: 'Signed',
    completed: 'Completed',
    declined: ['Declined'],
    voided: 'Revoked',
    expired: 'Expired',
  }),
};
