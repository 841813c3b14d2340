import type { Lifecycle } from '../esign/lifecycle.ts';
import { DECLINED } from '../esign/read.ts';

export const lifecycle: Lifecycle = {
  provider: 'acrobat-sign',
  types: {
    AGREEMENT_CREATED: 'document.created',
    AGREEMENT_ACTION_REQUESTED: 'signer.sent',
    AGREEMENT_EMAIL_VIEWED: 'signer.viewed',
    AGREEMENT_EMAIL_BOUNCED: 'signer.bounced',
    AGREEMENT_ACTION_COMPLETED: 'signer.signed',
    AGREEMENT_WORKFLOW_COMPLETED: 'document.completed',
    AGREEMENT_REJECTED: DECLINED,
    AGREEMENT_RECALLED: 'document.voided',
    AGREEMENT_EXPIRED: 'document.expired',
    AGREEMENT_DELETED: 'document.deleted',
    AGREEMENT_DOCUMENTS_DELETED: 'document.deleted',
  },
  // An approval is a completed action too. That only a signature's type has SIGN in it is assumed.
  nameOf: ({ type, payload: { actionType = 'SIGNED' } }) =>
    type === 'AGREEMENT_ACTION_COMPLETED' && !/SIGN/.test(String(actionType)) ? undefined : type,
  signers: ({ participantUserId, participantUserEmail }) => [
    { id: participantUserId, email: participantUserEmail },
  ],
};
