import type { JsonObject, OpenEvents } from '../event/event.ts';
import {
  aFunction,
  aHeaderName,
  aName,
  checkOptions,
  oneOf,
  type Rule,
  required,
  wholeNumber,
  withMethods,
} from '../lib/check-options.ts';
import { isJsonObject } from '../lib/json.ts';
import type { HeaderMap } from '../request/headers.ts';
import type { MaybePromise } from '../store/store.ts';
import type { Scheme } from '../verify/scheme.ts';

/** Where a value lives: a dotted path in the payload, an unsigned header, or a function. */
export type Field<Payload = JsonObject> =
  string | { header: string } | ((payload: Payload) => unknown);

/** For a provider that wraps its JSON in a form. */
export interface BodyFormat {
  /** Returns the JSON text, or `undefined` when the body is plain JSON. May throw. */
  unwrap(body: Buffer, headers: HeaderMap): MaybePromise<string | undefined>;
  /** The reverse, for test deliveries. Without it they are plain JSON. */
  wrap?(json: string): { body: string; contentType: string };
}

/** What test deliveries are made from. */
export interface Samples {
  /** The types that have a sample. The first is the default. */
  types: readonly [string, ...string[]];
  /** A payload of any type, listed or not. Two ids must give two different events. */
  payload(type: string, id: string): JsonObject;
  /** Headers that the provider also sends, and that Hookonce does not read. */
  headers?(event: { id: string; type: string }): HeaderMap;
}

export interface ProviderDefinition<Payload = JsonObject> {
  /** Becomes `event.provider`, and the default namespace. */
  name: string;
  scheme: Scheme;
  /** Leave it out only where the scheme itself signs an id. */
  id?: Field<Payload>;
  type: Field<Payload>;
  /** ISO 8601 text or Unix seconds. */
  occurredAt?: Field<Payload>;
  subject?: Field<Payload>;
  sequence?: Field<Payload>;
  /** Must be true for a scheme that signs only some fields. */
  allowUnsignedPayload?: boolean;
  format?: BodyFormat;
  /** The plain text that the provider wants in every 2xx answer. */
  acknowledgement?: string;
  /** Spots a verified delivery that is no event, and returns the JSON to answer it with. */
  handshake?(payload: JsonObject, headers: HeaderMap): JsonObject | undefined;
  /** Spots an unsigned reachability check. It gets 200, and its body is never read. */
  isUnsignedProbe?(headers: HeaderMap): boolean;
  /** The event that tests an endpoint. Without a handler it gets 200, whatever `unhandled` says. */
  pingType?: string;
  /** Replaces the default body limit. */
  maxBodyBytes?: number;
  /** How long the provider waits for an answer, where it says. */
  answerTimeoutMs?: number;
  samples?: Samples;
}

export interface Provider<Events extends object = OpenEvents> extends Readonly<ProviderDefinition> {
  /** Carries the event map for type inference. It is never set. */
  readonly '~events'?: Events;
}

const aField: Rule = {
  expected: 'a dotted path, { header } or a function',
  accepts: (value) =>
    aName.accepts(value) ||
    aFunction.accepts(value) ||
    (isJsonObject(value) && aHeaderName.accepts(value.header)),
};

const RULES: Record<keyof ProviderDefinition, Rule> = {
  name: required(aName),
  scheme: {
    expected: 'a scheme, such as bodyHmac(...) or timestampedHmac(...)',
    accepts: (value) => isJsonObject(value) && (value.signs === 'body' || value.signs === 'fields'),
    required: true,
  },
  id: aField,
  type: required(aField),
  occurredAt: aField,
  subject: aField,
  sequence: aField,
  allowUnsignedPayload: oneOf(true, false),
  format: withMethods('an object with `unwrap`', 'unwrap'),
  acknowledgement: aName,
  handshake: aFunction,
  isUnsignedProbe: aFunction,
  pingType: aName,
  maxBodyBytes: wholeNumber(1),
  answerTimeoutMs: wholeNumber(1),
  samples: withMethods('an object with `types` and `payload`', 'payload'),
};

/**
 * Describes a sender. `Events` maps each event type to its payload.
 *
 * @example
 * const acme = defineProvider<{ 'invoice.paid': { id: string; total: number } }>({
 *   name: 'acme',
 *   scheme: bodyHmac({ header: 'X-Acme-Signature', prefix: 'sha256=' }),
 *   id: 'id',
 *   type: 'type',
 * });
 */
export function defineProvider<Events extends object = OpenEvents>(
  definition: NoInfer<ProviderDefinition<Events[keyof Events]>>,
): Provider<Events> {
  checkOptions('defineProvider()', definition, RULES);
  const { name, scheme } = definition;
  if (scheme.signs === 'fields' && definition.allowUnsignedPayload !== true) {
    throw new TypeError(
      `Hookonce: this ${name} scheme does not sign the payload, so one captured hash fits any ` +
        "body. Pass `allowUnsignedPayload: true`, and confirm events through the provider's API.",
    );
  }
  if (definition.id === undefined && !signsAnId(scheme)) {
    throw new TypeError(
      `Hookonce: the provider ${name} needs \`id\`, which is ${aField.expected}.`,
    );
  }
  return Object.freeze({ ...definition }) as Provider<Events>;
}

function signsAnId(scheme: Scheme): boolean {
  if (scheme.signs !== 'body' || !scheme.signedPrefix) return false;
  return scheme.signedPrefix('0', 'a') !== scheme.signedPrefix('0', 'b');
}
