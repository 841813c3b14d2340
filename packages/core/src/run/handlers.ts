import type { JsonObject, WebhookEvent } from '../event/event.ts';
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
type OpenHandler<Context> = {
  handle(event: WebhookEvent<string, JsonObject>, context: Context): unknown;
}['handle'];

/** A handler for each event type. `'*'` takes every other type, unknown ones too. */
export type Handlers<Events, Context = Delivery> = {
  [Type in keyof Events]?: string extends Type
    ? OpenHandler<Context>
    : Handler<WebhookEvent<Type & string, Events[Type]>, Context>;
} & { '*'?: Handler<WebhookEvent, Context> };

/** Throws unless `on` is a usable map, and returns the way to find a type's handler in it. */
export function routeByType<Context = Delivery>(
  on: unknown,
): (type: string) => Handler<WebhookEvent, Context> | undefined {
  // A Map, because a type named "constructor" must not find anything on a prototype.
  const handlers = new Map(typeof on === 'object' && on !== null ? Object.entries(on) : []);
  if (handlers.size === 0) {
    throw new TypeError(
      "Hookonce: `on` must map at least one event type, or '*', to a function. " +
        'Without a handler, every event would be dropped.',
    );
  }
  for (const [type, handler] of handlers) {
    if (typeof handler !== 'function') {
      throw new TypeError(`Hookonce: \`on['${type}']\` must be a function, got ${typeof handler}.`);
    }
  }
  const fallback = handlers.get('*');
  return (type) => handlers.get(type) ?? fallback;
}

/** A handler that remembers events itself, as a queue does, and so has to hear of `forget`. */
export interface RecordKeeper {
  /** The receiver calls this once, and then calls the result for each key that it forgets. */
  linkForget(): (key: string) => Promise<void>;
}

export function linkRecordKeepers(on: object | undefined): ((key: string) => Promise<void>)[] {
  const handlers = new Set<Partial<RecordKeeper> | undefined>(Object.values(on ?? {}));
  return [...handlers].flatMap((handler) => handler?.linkForget?.() ?? []);
}
