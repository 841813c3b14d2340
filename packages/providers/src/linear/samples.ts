import type { Samples } from '@hookonce/core';
import { ISO_TIME, UNIX_TIME } from '../shared/sample-values.ts';

export const samples: Samples = {
  types: ['Issue.create'],
  payload(name, id) {
    const [type, action] = name.split(/\.(.*)/);
    return { type, action, createdAt: ISO_TIME, data: { id }, webhookTimestamp: UNIX_TIME * 1000 };
  },
};
