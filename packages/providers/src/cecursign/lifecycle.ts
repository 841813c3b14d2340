import type { Lifecycle } from '../esign/lifecycle.ts';

/** It also reports views and expiry, under names that are not known. Nor is it known how it names a signer. */
export const lifecycle: Lifecycle = {
  provider: 'cecursign',
  types: {
    RECIPIENT_COMPLETED: 'signer.signed',
    ENVELOPE_COMPLETED: 'document.completed',
    ENVELOPE_DECLINED: 'document.declined',
    ENVELOPE_VOIDED: 'document.voided',
  },
};
