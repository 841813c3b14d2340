import { HookonceError } from '../errors.ts';
import type { EventOf } from '../event/event.ts';
import type { NoSchemas, SchemaMap, Validated } from '../event/schemas.ts';
import type { BodySource } from '../request/body.ts';
import type { HeadersInput } from '../request/headers.ts';
import { type Handler, type Handlers, routeByType } from '../run/handlers.ts';
import { dispatchMode, type Mode } from '../run/modes.ts';
import type { Answer } from './answer.ts';
import type { ReceiverOptions } from './options.ts';
import { type Controls, createPipeline } from './pipeline.ts';

/** A request, in no framework's terms. `tenant` gets this object. */
export interface ReceiverRequest {
  /** Default `'POST'`. */
  method?: string | undefined;
  url?: string | undefined;
  headers: HeadersInput;
  body: BodySource;
}

export type Verification<Event> = { ok: true; event: Event } | { ok: false; error: HookonceError };

export interface Receiver<Events extends object> extends Controls {
  /** Checks the signature and parses the event. It uses no store and calls no hook. */
  verify(request: ReceiverRequest): Promise<Verification<EventOf<Events>>>;
  /** Runs the whole pipeline with one handler, a map of them, or else the `on` option. */
  handle(
    request: ReceiverRequest,
    handler?: Handler<EventOf<Events>> | Handlers<Events>,
  ): Promise<Answer>;
}

/**
 * Hookonce without a framework.
 *
 * @example
 * const receiver = createReceiver({ provider: acme, secret: process.env.ACME_SECRET });
 * const answer = await receiver.handle({ method, url, headers, body }, (event) => save(event));
 */
export function createReceiver<Events extends object, Schemas extends SchemaMap = NoSchemas>(
  options: ReceiverOptions<Events, Schemas, ReceiverRequest>,
): Receiver<Validated<Events, Schemas>> {
  type Event = EventOf<Validated<Events, Schemas>>;
  const { settings, controls, admit, receive } = createPipeline<ReceiverRequest>(options);

  function modeFor(handler: unknown): Mode<ReceiverRequest> {
    const route = typeof handler === 'function' ? () => handler as Handler : routeByType(handler);
    return dispatchMode(route, settings);
  }
  const defaultMode =
    options.on === undefined ? undefined : dispatchMode(routeByType(options.on), settings);

  return {
    ...controls,
    async verify(request) {
      const { outcome, event } = await admit(request.headers, request.body, request);
      if (outcome === undefined) return { ok: true, event: event as Event };
      return { ok: false, error: typeof outcome === 'string' ? notAnEvent() : outcome };
    },
    async handle(request, handler) {
      const { method = 'POST', headers, body } = request;
      const mode = handler === undefined && defaultMode ? defaultMode : modeFor(handler);
      // Only attach mode leaves the answer to the application.
      return (await receive({ request, method, headers, body }, mode)) as Answer;
    },
  };
}

function notAnEvent(): HookonceError {
  return new HookonceError(
    'payload_invalid',
    "This is the provider's handshake, not an event. Use `handle()`, which answers it.",
  );
}
