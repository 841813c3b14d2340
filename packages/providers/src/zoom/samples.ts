import type { Samples } from '@hookonce/core';
import { UNIX_TIME } from '../shared/sample-values.ts';

export const samples: Samples = {
  types: ['meeting.ended'],
  payload: (event, uuid) => ({
    event,
    event_ts: UNIX_TIME * 1000,
    payload: { account_id: 'account_sample', object: { uuid } },
  }),
  places: () => ({ subject: ['payload.object.uuid'] }),
};
