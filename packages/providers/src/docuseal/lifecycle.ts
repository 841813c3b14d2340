import type { FoundSigner, Lifecycle } from '../esign/lifecycle.ts';
import { at, DECLINED } from '../esign/read.ts';

export const lifecycle: Lifecycle = {
  provider: 'docuseal',
  types: {
    'submission.created': 'document.created',
    'form.viewed': 'signer.viewed',
    'form.completed': 'signer.signed',
    'form.declined': DECLINED,
    'submission.completed': 'document.completed',
    'submission.expired': 'document.expired',
    'submission.archived': 'document.deleted',
  },
  signers: ({ data }) => [data as FoundSigner],
  reason: (payload) => at(payload, 'data.decline_reason'),
  metadata: (payload) => at(payload, 'data.metadata'),
};
