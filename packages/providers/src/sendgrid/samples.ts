import type { Samples } from '@hookonce/core';
import { UNIX_TIME } from '../shared/sample-values.ts';

export const samples: Samples = {
  types: ['delivered', 'processed', 'bounce', 'dropped'],
  payload: (event, id) => ({
    event,
    sg_event_id: id,
    sg_message_id: 'message_sample',
    email: 'recipient@example.com',
    timestamp: UNIX_TIME,
  }),
};
