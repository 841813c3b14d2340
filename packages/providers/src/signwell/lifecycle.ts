import type { JsonObject } from '@hookonce/core';
import type { Lifecycle } from '../esign/lifecycle.ts';
import { at, DECLINED, listAt, theOnly } from '../esign/read.ts';

const bounced = (payload: JsonObject): JsonObject[] =>
  listAt(payload, 'data.object.recipients').filter((each) => each.bounced);

export const lifecycle: Lifecycle = {
  provider: 'signwell',
  types: {
    document_created: 'document.created',
    document_sent: 'document.sent',
    document_viewed: 'signer.viewed',
    document_signed: 'signer.signed',
    document_completed: 'document.completed',
    document_declined: DECLINED,
    document_canceled: 'document.voided',
    document_expired: 'document.expired',
    document_bounced: 'signer.bounced',
    document_error: 'document.failed',
  },
  signers(payload, type) {
    if (type === 'signer.bounced') return bounced(payload);
    const [email, name] = ['email', 'name'].map((part) =>
      at(payload, `event.related_signer.${part}`),
    );
    const namesakes = listAt(payload, 'data.object.recipients').filter(
      (each) => email && each.email === email,
    );
    return [{ id: theOnly(namesakes)?.id, email, name }];
  },
  reason(payload, type) {
    if (type === 'signer.bounced') return theOnly(bounced(payload))?.bounced_details;
    return at(payload, `data.object.${type === 'document.failed' ? 'error' : 'decline'}_message`);
  },
  metadata: (payload) => at(payload, 'data.object.metadata'),
};
