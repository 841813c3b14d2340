import { HookonceError } from '../errors.ts';
import type { WebhookEvent } from '../event/event.ts';
import type { Ending } from '../observe/result.ts';
import type { Exchange } from './exchange.ts';
import type { Delivery, Handler, Route } from './handlers.ts';

/** The application, as the pipeline sees it in either mode. */
export interface App {
  takes(type: string): boolean;
  run(event: WebhookEvent, delivery: Delivery): Promise<Ending>;
  /** Set once the application has sent a response of its own. */
  status?: number | undefined;
}

/** Dispatch mode: Hookonce calls the handler for the type, which fails by throwing. */
export function dispatchTo(route: Route): App {
  return {
    takes: (type) => route(type) !== undefined,
    async run(event, delivery) {
      try {
        await (route(event.type) as Handler)(event, delivery);
        return 'processed';
      } catch (thrown) {
        return handlerFailure(thrown);
      }
    },
  };
}

/** Attach mode: the application's own route runs, and fails by throwing or by not answering 2xx. */
export class AttachedApp<Request> implements App {
  status: number | undefined;
  readonly #exchange: Exchange<Request>;
  readonly #attach: (request: Request, event: WebhookEvent, delivery: Delivery) => void;

  constructor(
    exchange: Exchange<Request>,
    attach: (request: Request, event: WebhookEvent, delivery: Delivery) => void,
  ) {
    this.#exchange = exchange;
    this.#attach = attach;
  }

  takes(): boolean {
    return true;
  }

  async run(event: WebhookEvent, delivery: Delivery): Promise<Ending> {
    const exchange = this.#exchange;
    if (!exchange.runApp) throw new TypeError('This host has no attach mode. Pass `on`.');
    this.#attach(exchange.request, event, delivery);
    const { status, cause } = await exchange.runApp();
    this.status = status;
    const isAcknowledged = status >= 200 && status < 300;
    if (isAcknowledged && cause === undefined) return 'processed';

    const message = isAcknowledged
      ? `The handler threw, but the application answered ${status}, so the sender will not ` +
        'retry. Replay the event, and make your error handler set a 5xx status.'
      : `The application answered ${status}, so the sender's retry will run it again. ` +
        'Answer 2xx once the work is done.';
    return new HookonceError('handler_failed', message, { cause });
  }
}

function handlerFailure(cause: unknown): HookonceError {
  const isBusy = ({ code }: HookonceError) => code === 'queue_unavailable' || code === 'overloaded';
  if (cause instanceof HookonceError && isBusy(cause)) return cause;
  return new HookonceError(
    'handler_failed',
    "The handler threw, so the sender's retry will run it again. See `cause`.",
    { cause },
  );
}
