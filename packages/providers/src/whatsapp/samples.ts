import type { Samples } from '@hookonce/core';
import { UNIX_TIME } from '../shared/sample-values.ts';
import { joinUpdates } from './updates.ts';

const CUSTOMER = '15005550006';

export const samples: Samples = {
  types: ['message', 'status'],
  payload(type, id) {
    const entry = { id: 'account_sample' };
    if (type !== 'message' && type !== 'status') return { entry, field: type, value: { id } };
    const item =
      type === 'message'
        ? { from: CUSTOMER, type: 'text', text: { body: 'Hello' } }
        : { recipient_id: CUSTOMER, status: 'delivered' };
    const value = { messaging_product: 'whatsapp', metadata: { phone_number_id: 'number_sample' } };
    return {
      entry,
      field: 'messages',
      value,
      [type]: { id, timestamp: String(UNIX_TIME), ...item },
    };
  },
  join: joinUpdates,
  places: (type) => ({ subject: [`${type}.id`], occurredAt: [`${type}.timestamp`] }),
};
