import { HookonceError, toHookonceError } from '../errors.ts';
import type { WebhookEvent } from '../event/event.ts';
import type { Validation } from '../event/schemas.ts';
import { type AttemptScope, inNewAttempt } from './attempt-scope.ts';
import { controlIn } from './control.ts';
import type { AppAnswer, Exchange } from './exchange.ts';
import type { HandlerSet } from './handler-set.ts';
import type { Delivery } from './handlers.ts';

/** The application, as the pipeline sees it in either mode. */
export interface App
  extends Pick<HandlerSet<Delivery>, 'lists' | 'routeOf' | 'typesOf' | 'takes' | 'run'> {
  /** Set once the application has sent a response of its own. */
  status?: number | undefined;
}

/** Attach mode: the application's own route runs, and fails by throwing or by not answering 2xx. */
export class AttachedApp<Request> implements App {
  status: number | undefined;
  readonly #exchange: Exchange<Request>;
  readonly #validate: Validation;
  readonly #attach: (request: Request, event: WebhookEvent, delivery: Delivery) => void;

  constructor(
    exchange: Exchange<Request>,
    validate: Validation,
    attach: (request: Request, event: WebhookEvent, delivery: Delivery) => void,
  ) {
    this.#exchange = exchange;
    this.#validate = validate;
    this.#attach = attach;
  }

  lists(): boolean {
    return true;
  }

  routeOf(): undefined {}

  typesOf({ type }: WebhookEvent): string[] {
    return [type];
  }

  takes(): boolean {
    return true;
  }

  async run(
    event: WebhookEvent,
    makeDelivery: (scope: AttemptScope) => Delivery,
  ): Promise<'processed' | HookonceError> {
    const exchange = this.#exchange;
    const runApp = exchange.runApp?.bind(exchange);
    if (!runApp) throw new TypeError('This host has no attach mode. Pass `on`.');
    const validating = this.#validate(event);
    if (validating) await validating;
    let answer: AppAnswer;
    try {
      answer = await inNewAttempt(event, (scope) => {
        this.#attach(exchange.request, event, makeDelivery(scope));
        return runApp();
      });
    } catch (thrown) {
      return controlIn(thrown) ?? toHookonceError(thrown);
    }
    const { status, cause } = answer;
    this.status = status;
    const isAcknowledged = status >= 200 && status < 300;
    if (isAcknowledged && cause === undefined) return 'processed';
    const control = isAcknowledged ? undefined : controlIn(cause);
    if (control) return control;

    const message = isAcknowledged
      ? `The handler threw, but the application answered ${status}, so the sender will not ` +
        'retry. Replay the event, and make your error handler set a 5xx status.'
      : `The application answered ${status}, so the sender's retry will run it again. ` +
        'Answer 2xx once the work is done.';
    return new HookonceError('handler_failed', message, { cause });
  }
}
