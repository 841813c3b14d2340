import type { ProviderDefinition } from '@hookonce/core';
import { UNIX_TIME } from '../shared/sample-values.ts';

const api_app_id = 'A0SAMPLE';

export const samples: ProviderDefinition['samples'] = {
  types: ['app_mention', 'message', 'app_rate_limited'],
  payload(type, id) {
    if (type === 'app_rate_limited') {
      return { type, team_id: id, api_app_id, minute_rate_limited: UNIX_TIME - (UNIX_TIME % 60) };
    }
    const ts = `${UNIX_TIME}.000100`;
    return {
      type: 'event_callback',
      team_id: 'T0SAMPLE',
      api_app_id,
      event_id: id,
      event_time: UNIX_TIME,
      event: { type, user: 'U0SAMPLE', channel: 'C0SAMPLE', text: 'Sample text', ts, event_ts: ts },
    };
  },
  places: () => ({ occurredAt: ['event_time'] }),
};
