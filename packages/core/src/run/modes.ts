import { HookonceError } from '../errors.ts';
import type { WebhookEvent } from '../event/event.ts';
import { quote } from '../lib/quote.ts';
import type { Verdict } from '../receiver/answer.ts';
import type { Settings } from '../receiver/settings.ts';
import type { Exchange } from '../request/exchange.ts';
import type { Delivery, Handler } from './handlers.ts';
import type { Work } from './runner.ts';

/** Decides what the application does with an event: some work to run once, or a verdict. */
export type Mode<Request> = (event: WebhookEvent, exchange: Exchange<Request>) => Work | Verdict;

/** Hookonce calls the handler for the type, which fails by throwing. */
export function dispatchMode<Request>(
  route: (type: string) => Handler | undefined,
  { unhandled, provider }: Settings,
): Mode<Request> {
  return (event, exchange) => {
    const handler = route(event.type);
    if (handler) {
      return async (delivery) => {
        exchange.expose?.(event);
        await handler(event, delivery);
        return { outcome: 'processed' };
      };
    }
    if (unhandled === 'ack' || event.type === provider.pingType) return { outcome: 'ignored' };
    const message = `No handler takes ${quote(event.type)}. Add it, or '*', to \`on\`.`;
    return { outcome: new HookonceError('event_unhandled', message, { key: event.key }) };
  };
}

/** The application's own route runs, and fails by throwing or by answering anything but 2xx. */
export function attachMode<Request>(
  attach: (request: Request, event: WebhookEvent, delivery: Delivery) => void,
): Mode<Request> {
  return (event, exchange) => async (delivery) => {
    if (!exchange.runApp) throw new TypeError('This host has no attach mode. Pass `on`.');
    attach(exchange.request, event, delivery);
    exchange.expose?.(event);
    const { status, cause } = await exchange.runApp();
    const isAcknowledged = status >= 200 && status < 300;
    if (isAcknowledged && cause === undefined) return { outcome: 'processed', appStatus: status };

    const message = isAcknowledged
      ? `The handler threw, but the application answered ${status}, so the sender will not ` +
        'retry. Replay the event, and make your error handler set a 5xx status.'
      : `The application answered ${status}, so the sender's retry will run it again. ` +
        'Answer 2xx once the work is done.';
    const outcome = new HookonceError('handler_failed', message, { cause, key: event.key });
    return { outcome, appStatus: status };
  };
}
