import type { Samples } from '@hookonce/core';
import { ISO_TIME } from '../shared/sample-values.ts';

export const samples: Samples = {
  types: ['transaction.completed'],
  payload: (type, id) => ({
    event_id: id,
    event_type: type,
    occurred_at: ISO_TIME,
    notification_id: 'ntf_sample',
    data: { id: 'txn_sample' },
  }),
};
