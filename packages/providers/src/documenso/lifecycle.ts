import type { JsonObject } from '@hookonce/core';
import type { Lifecycle } from '../esign/lifecycle.ts';
import { at, DECLINED, listAt, theOnly } from '../esign/read.ts';

const recipientsOf = (payload: JsonObject): JsonObject[] => listAt(payload, 'payload.recipients');
const decliner = (payload: JsonObject): JsonObject | undefined =>
  theOnly(recipientsOf(payload).filter(({ signingStatus }) => signingStatus === 'REJECTED'));

// The event does not say who signed. That it is the latest to have done so is assumed.
function lastToSign(payload: JsonObject): JsonObject | undefined {
  const timeOf = ({ signedAt }: JsonObject): number => Date.parse(String(signedAt));
  const signed = recipientsOf(payload).filter((each) => timeOf(each) > 0);
  return signed.sort((a, b) => timeOf(a) - timeOf(b)).at(-1);
}

export const lifecycle: Lifecycle = {
  provider: 'documenso',
  types: {
    DOCUMENT_CREATED: 'document.created',
    DOCUMENT_SENT: 'document.sent',
    DOCUMENT_OPENED: 'signer.viewed',
    // DOCUMENT_RECIPIENT_COMPLETED comes with it, and would count the signature twice.
    DOCUMENT_SIGNED: 'signer.signed',
    DOCUMENT_COMPLETED: 'document.completed',
    DOCUMENT_REJECTED: DECLINED,
    DOCUMENT_CANCELLED: 'document.voided',
  },
  // An approver "signs" too.
  nameOf: ({ type, payload }) =>
    type === 'DOCUMENT_SIGNED' && (lastToSign(payload)?.role ?? 'SIGNER') !== 'SIGNER'
      ? undefined
      : type,
  signers(payload, type) {
    if (type === 'signer.viewed') return [];
    return [(type === 'signer.signed' ? lastToSign(payload) : decliner(payload)) ?? {}];
  },
  reason: (payload) => decliner(payload)?.rejectionReason,
  metadata(payload) {
    const externalId = at(payload, 'payload.externalId');
    return externalId && { externalId };
  },
};
