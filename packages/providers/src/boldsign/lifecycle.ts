import type { JsonObject } from '@hookonce/core';
import type { FoundSigner, Lifecycle } from '../esign/lifecycle.ts';
import { at, DECLINED, listAt, theOnly } from '../esign/read.ts';

const signersOf = (payload: JsonObject): JsonObject[] => listAt(payload, 'data.signerDetails');
const decliner = (payload: JsonObject): JsonObject | undefined =>
  theOnly(signersOf(payload).filter(({ status }) => status === 'Declined'));
const toSigner = ({ id, signerEmail, signerName }: JsonObject): FoundSigner => ({
  id,
  email: signerEmail,
  name: signerName,
});

export const lifecycle: Lifecycle = {
  provider: 'boldsign',
  types: {
    DraftCreated: 'document.created',
    Sent: 'document.sent',
    Viewed: 'signer.viewed',
    Signed: 'signer.signed',
    Completed: 'document.completed',
    Declined: DECLINED,
    Revoked: 'document.voided',
    Expired: 'document.expired',
    DeliveryFailed: 'signer.bounced',
    SendFailed: 'document.failed',
    TemplateSendFailed: 'document.failed',
  },
  signers(payload, type) {
    const all = signersOf(payload);
    if (type === 'signer.bounced') return all.filter((each) => each.isDeliveryFailed).map(toSigner);
    // `context` can be absent, and its actor can be the sender.
    const actor = at(payload, 'context.actor.id');
    const signer =
      all.find(({ id }) => actor && id === actor) ??
      (type === 'signer.declined' && decliner(payload));
    return signer ? [toSigner(signer)] : [];
  },
  reason(payload, type) {
    if (type.endsWith('.declined')) return decliner(payload)?.declineMessage;
    return at(payload, type === 'document.voided' ? 'data.revokeMessage' : 'data.errorMessage');
  },
  metadata: (payload) => at(payload, 'data.metaData'),
};
