import type { JsonObject, RecoveryApi } from '@hookonce/core';
import {
  aName,
  checkOptions,
  narrowing,
  oneOf,
  type Rule,
  retryAfterMs,
} from '@hookonce/core/internal';
import { type ApiRequest, createHttp } from '../api/http.ts';
import { API_RULES, type ApiOptions, segment } from '../api/options.ts';
import { DEFAULT_WAIT_MS } from '../api/rate-limit.ts';
import { callOf, DAY_MS, isTooOld, isWithin } from '../api/recovering.ts';
import { objects, type Reply, text, time } from '../api/reply.ts';
import { github } from './index.ts';

type Id = string | number | bigint;

/** The webhook of a repository, of an organization or of an app. An app's `token` is its JWT. */
type GithubApiOptions = ApiOptions &
  (
    | { owner: string; repo: string; hookId: Id }
    | { org: string; hookId: Id }
    | { app: true; installationId?: Id }
  );

const anId: Rule = narrowing({
  expected: 'a whole number. Give one above 2^53 as text',
  accepts: (value) =>
    typeof value === 'number' ? Number.isSafeInteger(value) : /^\d+$/.test(String(value)),
});

const RULES = {
  ...API_RULES,
  owner: aName,
  repo: aName,
  org: aName,
  hookId: anId,
  app: oneOf(true),
  installationId: anId,
};

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]*)/g;

/**
 * Asks for a resend of deliveries of the last 3 days. The API does not give the signed bytes, and
 * the key has a digest of those.
 *
 * @example
 * const api = githubApi({ token, owner: 'acme', repo: 'shop', hookId: 12345678 });
 */
export function githubApi(options: GithubApiOptions): RecoveryApi {
  checkOptions('githubApi()', options, RULES);
  const path = `${hookPathOf(options)}/deliveries`;
  const installationId = 'installationId' in options ? String(options.installationId) : undefined;
  const http = createHttp(
    {
      name: 'githubApi()',
      baseUrl: 'https://api.github.com',
      headers: { accept: 'application/vnd.github+json', 'x-github-api-version': '2022-11-28' },
      rateLimitMs,
    },
    options,
  );

  return {
    provider: github(),
    reachMs: 3 * DAY_MS,
    async *sent(search) {
      const call = callOf(search);
      for await (const reply of http.pages({ path, query: { per_page: 100 } }, nextOf, call)) {
        let oldestMs = Infinity;
        for (const delivery of deliveriesIn(reply)) {
          const read = (name: string, shape = text): string => reply.read(name, shape, delivery);
          oldestMs = Date.parse(read('delivered_at', time));
          // The time of a redelivery does not say how old its event is.
          if (delivery.redelivery === true || !isWithin(search, oldestMs)) continue;
          if (installationId && delivery.installation_id !== installationId) continue;
          const attempt = {
            method: 'POST',
            path: `${path}/${segment(read('id'))}/attempts`,
          } as const;
          yield { id: read('guid'), type: read('event'), resend: () => http.send(attempt, call) };
        }
        // The newest come first.
        if (isTooOld(search, oldestMs)) return;
      }
    },
  };
}

function hookPathOf(options: GithubApiOptions): string {
  const given = Object.entries(options).filter(
    ([name, value]) => !(name in API_RULES) && value !== undefined,
  );
  const names = given
    .map(([name]) => name)
    .sort()
    .join();
  const { owner, repo, org, hookId } = Object.fromEntries(
    given.map(([name, value]) => [name, segment(String(value))]),
  );
  if (names === 'hookId,owner,repo') return `/repos/${owner}/${repo}/hooks/${hookId}`;
  if (names === 'hookId,org') return `/orgs/${org}/hooks/${hookId}`;
  if (names === 'app' || names === 'app,installationId') return '/app/hook';
  throw new TypeError(
    'Hookonce: githubApi() needs `owner`, `repo` and `hookId`, or `org` and `hookId`, or `app: true`.',
  );
}

/** With every number as text, because a delivery's id is above 2^53. */
function deliveriesIn(reply: Reply): JsonObject[] {
  reply.read('', objects);
  const quoted = (all: string, digits?: string): string => (digits ? `"${digits}"` : all);
  return JSON.parse(new TextDecoder().decode(reply.bytes).replace(STRING_OR_NUMBER, quoted));
}

function nextOf({ headers }: Reply): ApiRequest | undefined {
  const [, url] = /<([^<>]*)>;\s*rel="?next\b/.exec(headers.get('link') ?? '') ?? [];
  return url === undefined ? undefined : { url };
}

/** A 403 is a rate limit only if it says so. */
function rateLimitMs(reply: Reply): number | undefined {
  const { status, headers, bytes } = reply;
  if (status !== 403 && status !== 429) return undefined;
  const resetMs = Number(headers.get('x-ratelimit-reset')) * 1000;
  const isSpent = headers.get('x-ratelimit-remaining') === '0' && resetMs > 0;
  const isLimit = status === 429 || bytes.includes('rate limit');
  const untilResetMs = isSpent ? Math.max(1_000, resetMs - Date.now()) : undefined;
  return retryAfterMs(reply) ?? untilResetMs ?? (isLimit ? DEFAULT_WAIT_MS : undefined);
}
