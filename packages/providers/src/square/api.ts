import type { JsonObject, RecoveryApi } from '@hookonce/core';
import { aName, checkOptions, narrowing } from '@hookonce/core/internal';
import { type ApiRequest, createHttp } from '../api/http.ts';
import { API_RULES, type ApiOptions } from '../api/options.ts';
import { waitAfter429 } from '../api/rate-limit.ts';
import { callOf, DAY_MS, pulledFrom } from '../api/recovering.ts';
import { object, objects, optional, type Reply, text } from '../api/reply.ts';
import { square } from './index.ts';

interface SquareApiOptions extends ApiOptions {
  /** Without it, the events of all the application's sellers are listed. */
  merchantId?: string;
}

/**
 * Pulls events of the last 28 days. Square keeps none until you call `PUT /v2/events/enable`.
 * `token` is the application's personal access token.
 *
 * @example
 * await inbox.recover({ namespace: 'payments', api: squareApi({ token }), since, types });
 */
export function squareApi(options: SquareApiOptions): RecoveryApi {
  checkOptions('squareApi()', options, { ...API_RULES, merchantId: narrowing(aName) });
  const { merchantId } = options;
  const http = createHttp(
    {
      name: 'squareApi()',
      baseUrl: 'https://connect.squareup.com',
      headers: { 'square-version': '2026-09-16' },
      rateLimitMs: (reply) => waitAfter429(reply, 5_000),
    },
    options,
  );

  return {
    provider: square(),
    reachMs: 28 * DAY_MS,
    async *sent(search) {
      const filter = {
        event_types: search.types,
        merchant_ids: merchantId && [merchantId],
        created_at: { start_at: search.since.toISOString(), end_at: search.until.toISOString() },
      };
      const query = { filter, sort: { field: 'DEFAULT', order: 'ASC' } };
      const page = (cursor?: string): ApiRequest => ({
        method: 'POST',
        path: '/v2/events',
        body: { cursor, limit: 100, query },
      });
      const nextOf = (reply: Reply) =>
        reply.read('', object).cursor ? page(reply.read('cursor', text)) : undefined;
      for await (const reply of http.pages(page(), nextOf, callOf(search))) {
        for (const event of eventsIn(reply)) yield pulledFrom(reply.bytes, event);
      }
    },
  };
}

/** Square leaves an empty list out. */
function eventsIn(reply: Reply): JsonObject[] {
  const { errors: _errors, metadata: _metadata, cursor: _cursor, ...rest } = reply.read('', object);
  if (reply.read('errors', optional(objects))?.length) throw reply.invalid('lists errors');
  const isEmpty =
    Object.keys(rest).length === 0 && !reply.read('metadata', optional(objects))?.length;
  return isEmpty ? [] : reply.read('events', objects);
}
