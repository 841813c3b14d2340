import type { AsJson, WebhookEvent } from '../event/event.ts';
import { isJsonObject } from '../lib/json.ts';
import { isPlainObject, membersOf } from '../lib/members.ts';
import { isThenable } from '../lib/promises.ts';
import type { HeaderMap } from '../request/headers.ts';

/** What came with an event. */
export interface Delivery {
  /** The body, byte for byte as it was verified. */
  readonly rawBody: Buffer;
  readonly headers: HeaderMap;
  /** Aborts when the lease is lost or `maxProcessingMs` is up. */
  readonly signal: AbortSignal;
}

/** Returning finishes the event. Throwing leaves it to the sender's retry. */
export type Handler<Event = WebhookEvent, Context = Delivery> = (
  event: Event,
  context: Context,
) => unknown;

// Declared as a method, so that a handler typed by a schema also fits an open map's index signature.
type OpenHandler<Event, Context> = {
  handle(event: Event, context: Context): unknown;
}['handle'];

/**
 * A handler for each event type. `'*'` takes every other type, unknown ones too.
 * `Known` is what the other options say of every event.
 */
export type Handlers<Events, Context = Delivery, Known = unknown> = {
  [Type in keyof Events]?: string extends Type
    ? OpenHandler<WebhookEvent & Known, Context>
    : Handler<WebhookEvent<Type & string, AsJson<Events[Type]>> & Known, Context>;
} & { '*'?: Handler<WebhookEvent & Known, Context> };

/**
 * No value has this type. It stands beside an `on` whose type waits for other options, so that a
 * helper such as `esign()` can infer the context of its handlers.
 */
export interface ContextHint<Context> {
  '*': Handler<WebhookEvent, Context>;
  '~impossible': never;
}

/** Finds the handler for an event type. */
export type Route<Context = Delivery> = (
  type: string,
) => Handler<WebhookEvent, Context> | undefined;

/** Throws unless `on` is a usable map, and returns the way to find a type's handler in it. */
export function routeByType<Context = Delivery>(on: unknown): Route<Context> {
  return toRoute(handlersIn<Context>(on), on);
}

/** The handlers of an object literal, a module or an instance of a class. */
export function handlersIn<Context>(on: unknown): Map<string, Handler<WebhookEvent, Context>> {
  // A Map, because a type named "constructor" must not find anything on a prototype.
  const handlers = new Map<string, Handler<WebhookEvent, Context>>();
  // The methods of a Map or a promise are not handlers.
  const isObject = isJsonObject(on) && !(Symbol.iterator in on) && !isThenable(on);
  for (const [type, member] of isObject ? membersOf(on) : []) {
    if (typeof member === 'function') {
      handlers.set(type, member as Handler<WebhookEvent, Context>);
    } else if (isPlainObject(on as object)) {
      // An instance has state beside its handlers. In a literal, anything else is a mistake.
      throw new TypeError(`Hookonce: \`on['${type}']\` must be a function, got ${typeof member}.`);
    }
  }
  if (handlers.size > 0) return handlers;
  throw new TypeError(
    "Hookonce: `on` must be an object that maps at least one event type, or '*', to a function. " +
      'Without a handler, every event would be dropped.',
  );
}

export function toRoute<Context>(
  handlers: Map<string, Handler<WebhookEvent, Context>>,
  owner: unknown,
): Route<Context> {
  const bound = new Map(Array.from(handlers, ([type, handler]) => [type, handler.bind(owner)]));
  const fallback = bound.get('*');
  return (type) => bound.get(type) ?? fallback;
}
