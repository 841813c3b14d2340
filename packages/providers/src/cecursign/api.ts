// CecurSign documents these routes and `eventId`. Each other assumption about a reply is checked.
import type { JsonObject, RecoveryApi } from '@hookonce/core';
import { aName, checkOptions, required } from '@hookonce/core/internal';
import { createHttp } from '../api/http.ts';
import { API_RULES, type ApiOptions, segment } from '../api/options.ts';
import { callOf, isWithin } from '../api/recovering.ts';
import { type Reply, text, time } from '../api/reply.ts';
import { onlyListIn } from '../api/undocumented-list.ts';
import { cecursign } from './index.ts';

interface CecursignApiOptions extends ApiOptions {
  /** The id of the webhook endpoint. */
  endpointId: string;
}

/**
 * Asks for a resend of deliveries. The key needs the right to write.
 *
 * @example
 * await inbox.recover({ namespace: 'contracts', api: cecursignApi({ token, endpointId }), since });
 */
export function cecursignApi(options: CecursignApiOptions): RecoveryApi {
  checkOptions('cecursignApi()', options, { ...API_RULES, endpointId: required(aName) });
  const path = `/v1/webhooks/${segment(options.endpointId)}/deliveries`;
  const http = createHttp({ name: 'cecursignApi()', baseUrl: 'https://cecursign.io/api' }, options);

  return {
    provider: cecursign(),
    async *sent(search) {
      const call = callOf(search);
      const reply = await http.send({ path }, call);
      const { items, others } = onlyListIn(reply);
      for (const delivery of items) {
        const read = (name: string, shape = text): string => reply.read(name, shape, delivery);
        // Without a time, an event that the inbox has pruned would be sent again.
        if (!isWithin(search, Date.parse(read('createdAt', time)))) continue;
        const retry = `${path}/${segment(read('id'))}/retry`;
        yield {
          id: read('eventId'),
          type: search.types && read('event'),
          // 409 says that an attempt is on its way already.
          resend: () => http.send({ method: 'POST', path: retry, allow: [409] }, call),
        };
      }
      checkIsWhole(reply, others, items.length);
    },
  };
}

/** No way to page is documented. So anything beside the list must agree that it is complete. */
function checkIsWhole(reply: Reply, others: JsonObject, count: number): void {
  const whole: JsonObject = { success: true, total: count, hasMore: false, nextCursor: null };
  if (Object.entries(others).some(([name, value]) => whole[name] !== value)) {
    throw reply.invalid('may have more pages, and CecurSign documents no way to ask for them');
  }
}
