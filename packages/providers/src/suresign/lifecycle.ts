import type { Lifecycle } from '../esign/lifecycle.ts';

/** Its event for a whole session exists, but the name is not known. `data.status` completes nothing. */
export const lifecycle: Lifecycle = {
  provider: 'suresign',
  types: {
    signer_completed: 'signer.signed',
  },
  signers: ({ signer_id }) => [{ id: signer_id }],
};
