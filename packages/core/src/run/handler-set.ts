import { HookonceError, toHookonceError } from '../errors.ts';
import { isEnding } from '../event/endings.ts';
import type { WebhookEvent } from '../event/event.ts';
import { createValidation, type SchemaMap, type Validation } from '../event/schemas.ts';
import { quote } from '../lib/quote.ts';
import { digestOf } from '../lib/storable.ts';
import { type AttemptScope, inNewAttempt } from './attempt-scope.ts';
import { controlIn, throwIfControl } from './control.ts';
import { type HandlerMap, handlerFor, handlersIn } from './handlers.ts';
import { asEnding, type Translation, translationOf } from './translation.ts';

interface Checks {
  validate: Validation;
  /** The name of the only provider whose events may run. */
  provider?: string | undefined;
}

/** Routes, validates and calls: for a receiver, an inbox's worker and a queue's worker alike. */
export class HandlerSet<Context> {
  readonly #handlers: HandlerMap<Context>;
  readonly #checks: Checks;

  constructor(handlers: HandlerMap<Context>, checks: Checks) {
    this.#handlers = handlers;
    this.#checks = checks;
  }

  /** A short text that is equal, in any process, for sets that handle the same types and meanings. */
  get signature(): string {
    const types = [...this.#handlers.keys()].sort();
    const meanings = types.map((type) => translationOf(this.#handlers.get(type))?.signature);
    return digestOf(JSON.stringify([types, meanings]));
  }

  /** Whether the map has the type, or `'*'`. A translation there may still leave the event. */
  lists(type: string): boolean {
    return handlerFor(this.#handlers, type) !== undefined;
  }

  /** The key of the map that an event of this type goes to. */
  routeOf(type: string): string | undefined {
    return [type, '*'].find((route) => this.#handlers.has(route));
  }

  translationFor(type: string): Translation | undefined {
    return translationOf(handlerFor(this.#handlers, type));
  }

  /** The types under which a handler could take the event: its own, or what it is translated to. */
  typesOf(event: WebhookEvent): readonly string[] {
    return this.translationFor(event.type)?.typesOf(event) ?? [event.type];
  }

  /** Whether a handler takes the event. It runs none and never throws, but may read the payload. */
  takes(event: WebhookEvent): boolean {
    const handler = handlerFor(this.#handlers, event.type);
    return handler !== undefined && (translationOf(handler)?.takes(event) ?? true);
  }

  /**
   * Never rejects. What a handler threw is the `cause` of a `handler_failed`, but a `retryLater`
   * or `giveUp` is the ending itself. Another provider's event fails, whether or not it is taken.
   * `makeContext` is called just before the handler.
   */
  async run(
    event: WebhookEvent,
    makeContext: (scope: AttemptScope) => Context,
  ): Promise<'processed' | 'ignored' | HookonceError> {
    const { validate, provider = event.provider } = this.#checks;
    if (event.provider !== provider) return fromAnotherProvider(event, provider);
    const handler = handlerFor(this.#handlers, event.type);
    if (!handler || !this.takes(event)) return 'ignored';

    try {
      const validating = validate(event);
      if (validating) {
        await validating;
        if (!this.takes(event)) return strippedBySchema(event);
      }
      translationOf(handler)?.check(event);
    } catch (thrown) {
      return toHookonceError(thrown);
    }
    try {
      await inNewAttempt(event, async (scope) => {
        if (isEnding(event)) scope.translation = asEnding(event.type);
        throwIfControl(await handler(event, makeContext(scope)));
        // A step that the handler did not await is still part of its work.
        if (scope.openSteps?.size) await Promise.all(scope.openSteps);
      });
      return 'processed';
    } catch (cause) {
      return handlerFailed(cause);
    }
  }
}

/** The set of a worker's options. `nextStep` says what follows once a faulty schema is fixed. */
export function compileHandlers<Context>(
  options: {
    on: unknown;
    schemas?: SchemaMap | undefined;
    provider?: { name: string } | undefined;
  },
  nextStep: string,
): HandlerSet<Context> {
  const validate = createValidation(options.schemas, nextStep);
  return new HandlerSet(handlersIn(options.on), { validate, provider: options.provider?.name });
}

/** The ending for what a handler threw. */
export function handlerFailed(cause: unknown): HookonceError {
  const message = 'The handler threw, so the event is not done. See `cause`.';
  return controlIn(cause) ?? new HookonceError('handler_failed', message, { cause });
}

export function noHandler(type: string, key?: string): HookonceError {
  const message = `No handler takes ${quote(type)}. Add it, or '*', to \`on\`.`;
  return new HookonceError('event_unhandled', message, { key });
}

function fromAnotherProvider({ provider, key }: WebhookEvent, expected: string): HookonceError {
  return new HookonceError(
    'event_unhandled',
    `This event is from ${quote(String(provider))}, and the worker's \`provider\` is ` +
      `${quote(expected)}. Give each provider a namespace or a queue of its own.`,
    { key },
  );
}

function strippedBySchema({ type, key }: WebhookEvent): HookonceError {
  return new HookonceError(
    'payload_invalid',
    `The schema of ${quote(type)} removes the fields that say what the event means. Make it keep ` +
      'unknown fields.',
    { key },
  );
}
