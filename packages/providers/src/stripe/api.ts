import type { RecoveryApi, RecoverySearch } from '@hookonce/core';
import { aName, checkOptions, narrowing } from '@hookonce/core/internal';
import { type ApiRequest, createHttp } from '../api/http.ts';
import { API_RULES, type ApiOptions } from '../api/options.ts';
import { waitAfter429 } from '../api/rate-limit.ts';
import { callOf, DAY_MS, pulledFrom } from '../api/recovering.ts';
import { flag, objects, type Reply, text } from '../api/reply.ts';
import { stripe } from './index.ts';

interface StripeApiOptions extends ApiOptions {
  /** For the events of a connected account. */
  account?: string;
}

const MAX_TYPES = 20;

/**
 * Pulls snapshot events of the last 30 days.
 *
 * @example
 * await inbox.recover({ namespace: 'billing', api: stripeApi({ token }), since, types });
 */
export function stripeApi(options: StripeApiOptions): RecoveryApi {
  checkOptions('stripeApi()', options, { ...API_RULES, account: narrowing(aName) });
  const http = createHttp(
    {
      name: 'stripeApi()',
      baseUrl: 'https://api.stripe.com',
      headers: options.account ? { 'stripe-account': options.account } : {},
      // Its limit is by the second.
      rateLimitMs: (reply) => waitAfter429(reply, 1_000),
    },
    options,
  );

  return {
    provider: stripe(),
    reachMs: 30 * DAY_MS,
    // Stripe lists the newest first. Finding the oldest page and walking back from there costs
    // twice the requests, but a subject's events then run in the order that they happened.
    async *sent(search) {
      const call = callOf(search);
      const older = (reply: Reply) =>
        hasMore(reply) ? listing(search, { starting_after: idAt(reply, -1) }) : undefined;
      let oldest: Reply | undefined;
      let pages = 0;
      for await (const reply of http.pages(listing(search), older, call)) {
        if (reply.read('data', objects).length === 0) continue;
        oldest = reply;
        pages++;
      }
      if (!oldest) return;
      yield* oldestFirst(oldest);
      if (pages === 1) return;

      const before = (reply: Reply) => listing(search, { ending_before: idAt(reply, 0) });
      const newer = (reply: Reply) => (hasMore(reply) ? before(reply) : undefined);
      for await (const reply of http.pages(before(oldest), newer, call)) yield* oldestFirst(reply);
    },
  };
}

function listing({ since, until, types = [] }: RecoverySearch, cursor = {}): ApiRequest {
  const named = types.length > MAX_TYPES ? [] : types;
  const query = {
    'created[gte]': Math.floor(since.getTime() / 1000),
    'created[lt]': Math.ceil(until.getTime() / 1000),
    ...Object.fromEntries(named.map((type, index) => [`types[${index}]`, type])),
    limit: 100,
    ...cursor,
  };
  return { path: '/v1/events', query };
}

const hasMore = (reply: Reply): boolean => reply.read('has_more', flag);

const idAt = (reply: Reply, index: number): string =>
  reply.read('id', text, reply.read('data', objects).at(index) ?? {});

const oldestFirst = (reply: Reply) =>
  reply
    .read('data', objects)
    .map((event) => pulledFrom(reply.bytes, event))
    .reverse();
