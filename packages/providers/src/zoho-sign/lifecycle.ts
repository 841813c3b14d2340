import type { JsonObject } from '@hookonce/core';
import type { Lifecycle } from '../esign/lifecycle.ts';
import { at, DECLINED } from '../esign/read.ts';

export const lifecycle: Lifecycle = {
  provider: 'zoho-sign',
  types: {
    RequestSubmitted: 'document.sent',
    RequestViewed: 'signer.viewed',
    RequestSigningSuccess: 'signer.signed',
    RequestCompleted: 'document.completed',
    RequestRejected: DECLINED,
    RequestRecalled: 'document.voided',
    RequestExpired: 'document.expired',
  },
  signers(payload) {
    const { action_id, performed_by_email, performed_by_name } =
      payload.notifications as JsonObject;
    return [{ id: action_id, email: performed_by_email, name: performed_by_name }];
  },
  reason: (payload) => at(payload, 'notifications.reason'),
};
