import type { WebhookEvent } from '../event/event.ts';
import { exactJsonOf } from '../event/exact-json.ts';
import { keyOf } from '../event/key.ts';
import { rawBodyOf } from '../event/raw-body.ts';
import { checkOptions } from '../lib/check-options.ts';
import { aDelay, anything } from '../lib/rules.ts';
import { digestOf, toColumn } from '../lib/storable.ts';
import { giveUp } from '../run/control.ts';
import type { Secret } from '../verify/keys.ts';
import { aHeaderMap, toDestination } from './destination.ts';
import { post } from './post.ts';
import { createSigner } from './sign.ts';

interface ForwardOptions {
  /** `whsec_` and base64, which the destination has too. A list signs with each, while one rotates. */
  secret: Secret;
  /** Sent with every request. */
  headers?: Readonly<Record<string, string>> | undefined;
  /** How long the destination may take to answer. Default 15 000. */
  timeoutMs?: number | undefined;
}

// Not an interface, which a user's own declarations could not name.
/** What it reads of the context of a receiver, an inbox or a queue. */
type Context = {
  readonly rawBody?: Buffer | undefined;
  readonly payloadJson?: string | undefined;
  readonly signal?: AbortSignal | undefined;
};

const FACTS = ['provider', 'type', 'subject', 'tenant'] as const;

/**
 * A handler that posts the payload to a URL, signed as Standard Webhooks. Only a 2xx finishes the
 * event. The URL must come from your own code, because it may name any host on your network. A
 * missing one throws.
 *
 * @example
 * inbox.work({ namespace, on: { '*': forward('https://crm.example.com/hooks', { secret }) } });
 */
export function forward(
  url: string | URL | undefined,
  options: ForwardOptions,
): (event: WebhookEvent<string, unknown>, context?: Context) => Promise<void> {
  checkOptions('forward()', options, { secret: anything, headers: aHeaderMap, timeoutMs: aDelay });
  const destination = toDestination(url, options.headers ?? {});
  const sign = createSigner(options.secret);
  const { timeoutMs = 15_000 } = options;

  return async (event, context = {}) => {
    // The destination dedupes by this, so it cannot change. A key may quote a payload.
    const id = `msg_${digestOf(keyOf(event))}`;
    const body = bodyOf(event, context);
    const headers = { ...destination.headers, ...factsOf(event), ...sign(id, body) };
    await post({ ...destination, headers }, body, { timeoutMs, signal: context.signal });
  };
}

function bodyOf(event: WebhookEvent<string, unknown>, { rawBody, payloadJson }: Context): string {
  const source =
    payloadJson === undefined ? (rawBody ?? rawBodyOf(event)) : Buffer.from(payloadJson);
  const json = exactJsonOf(event.payload, source);
  if (json !== undefined) return json;
  throw giveUp(
    'forward() sent nothing: the payload holds an integer above 2^53, and the body does not say ' +
      'which digits it had. Pass the event and its context on unchanged.',
  );
}

function factsOf(event: WebhookEvent<string, unknown>): Record<string, string> {
  const entries = FACTS.flatMap((name) => {
    const text = event[name];
    if (text === undefined) return [];
    // Cut short and well-formed first, or the request could never be sent.
    return [[`hookonce-${name}`, toColumn(text).replace(/[^!-$&-~]+/g, encodeURIComponent)]];
  });
  return Object.fromEntries(entries);
}
