import type { PayloadScheme } from '@hookonce/core';
import { valueAt } from '@hookonce/core/toolkit';

const typeOf = valueAt('event.type');
const timeOf = valueAt('event.time');

/** `event.hash`, an HMAC over `<event.type>@<event.time>`. The time is fixed across retries. */
export const eventHash: PayloadScheme = {
  signs: 'fields',
  digestPath: 'event.hash',
  signedText(payload) {
    const type = typeOf(payload);
    const time = timeOf(payload);
    const hasTime = typeof time === 'number' || typeof time === 'string';
    return typeof type === 'string' && hasTime ? `${type}@${time}` : undefined;
  },
};
