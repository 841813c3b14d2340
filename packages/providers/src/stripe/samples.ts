import type { JsonObject, ProviderDefinition } from '@hookonce/core';
import { ISO_TIME, UNIX_TIME } from '../shared/sample-values.ts';

const THIN_TYPE = /^v\d\./;

function snapshot(type: string): JsonObject {
  const object = { id: 'object_sample', object: type.split('.').slice(0, -1).join('.') };
  return { object: 'event', created: UNIX_TIME, data: { object } };
}

function thin(): JsonObject {
  return { object: 'v2.core.event', created: ISO_TIME, related_object: { id: 'object_sample' } };
}

export const samples: ProviderDefinition['samples'] = {
  types: [
    'payment_intent.succeeded',
    'checkout.session.completed',
    'invoice.paid',
    'v2.core.event_destination.ping',
  ],
  payload: (type, id) => ({
    id,
    type,
    livemode: false,
    ...(THIN_TYPE.test(type) ? thin() : snapshot(type)),
  }),
  places: () => ({ subject: ['data.object.id', 'related_object.id'] }),
};
