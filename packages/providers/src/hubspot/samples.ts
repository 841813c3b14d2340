import type { Samples } from '@hookonce/core';
import { numberFrom, UNIX_TIME } from '../shared/sample-values.ts';

export const samples: Samples = {
  types: ['contact.creation'],
  payload: (subscriptionType, id) => ({
    eventId: numberFrom(id),
    subscriptionId: 1,
    portalId: 1,
    occurredAt: UNIX_TIME * 1000,
    subscriptionType,
    attemptNumber: 0,
    objectId: 1,
  }),
};
