import type { Samples } from '@hookonce/core';
import { ISO_TIME } from '../shared/sample-values.ts';

export const samples: Samples = {
  types: ['APPLICATION_AUTHORIZED'],
  payload: (type, id) => ({
    version: 1,
    application_id: '1',
    type: 1,
    event: { type, timestamp: ISO_TIME.slice(0, -1), data: { user: { id } } },
  }),
};
