import type { FoundSigner, Lifecycle } from '../esign/lifecycle.ts';
import { at } from '../esign/read.ts';

export const lifecycle: Lifecycle = {
  provider: 'pandadoc',
  types: {
    'document_state_changed (document.draft)': 'document.created',
    'document_state_changed (document.sent)': 'document.sent',
    'document_state_changed (document.viewed)': 'signer.viewed',
    'document_state_changed (document.completed)': 'document.completed',
    'document_state_changed (document.declined)': 'document.declined',
    // PandaDoc's word for it.
    'document_state_changed (document.voided)': 'document.expired',
    recipient_completed: 'signer.signed',
    document_deleted: 'document.deleted',
  },
  nameOf({ type, payload }) {
    const status = at(payload, 'data.status');
    return type === 'document_state_changed' && typeof status === 'string'
      ? `${type} (${status})`
      : type;
  },
  signers: (payload, type) =>
    type === 'signer.signed' ? [at(payload, 'data.action_by') as FoundSigner] : [],
  metadata: (payload) => at(payload, 'data.metadata'),
};
