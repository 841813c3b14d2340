import { HookonceError, toHookonceError } from '../errors.ts';
import type { WebhookEvent } from '../event/event.ts';
import { markerKey } from '../event/marker-key.ts';
import { createValidation } from '../event/schemas.ts';
import { quote } from '../lib/quote.ts';
import type { Ending } from '../observe/result.ts';
import { type Handler, routeByType } from '../run/handlers.ts';
import type { Lease } from '../run/lease.ts';
import { LeasedDelivery } from '../run/leased-delivery.ts';
import { batchDeliveries } from './batch-deliveries.ts';
import { contentOf } from './rows.ts';
import type { ClaimedEvent, InboxStorage, LoadedEvent } from './storage.ts';
import { inboxUnavailable } from './unavailable.ts';
import type { AnyWorkOptions, InboxContext } from './work-options.ts';

/** Returns the function that gives a claimed event to its handler. That never rejects. */
export function createAttempt(
  storage: InboxStorage<unknown>,
  options: AnyWorkOptions,
): (row: ClaimedEvent, lease: Lease) => Promise<Ending> {
  const route = routeByType<InboxContext>(options.on);
  const validate = createValidation(options.schemas, 'the event can then be replayed');
  const withBatchDelivery = batchDeliveries(storage);
  const expected = options.provider?.name;

  async function attempt(row: ClaimedEvent, lease: Lease): Promise<Ending> {
    const { event, ...delivery } = contentOf(row.delivery ? row : await load(row));
    if (expected !== undefined && event.provider !== expected) {
      return new HookonceError(
        'event_unhandled',
        `This event is from ${quote(event.provider)}, and the worker's \`provider\` is ` +
          `${quote(expected)}. Give each provider a namespace of its own.`,
      );
    }
    const handler = route(event.type);
    if (!handler) return 'ignored';
    await validate(event);
    return callHandler(handler, event, row, new LeasedDelivery(delivery, lease));
  }

  async function load(row: ClaimedEvent): Promise<LoadedEvent> {
    let loaded: LoadedEvent | undefined;
    try {
      [loaded] = row.isBatched && row.extra ? [row] : await storage.load([row.ref]);
      loaded &&= await withBatchDelivery(loaded);
    } catch (cause) {
      throw inboxUnavailable('load the event', cause);
    }
    if (loaded && loaded.state !== 'erased') return loaded;
    throw new HookonceError('event_unhandled', 'The event was erased just before it would run.');
  }

  async function callHandler(
    handler: Handler<WebhookEvent, InboxContext>,
    event: WebhookEvent,
    { key, lane, rank, attempts }: ClaimedEvent,
    delivery: LeasedDelivery,
  ): Promise<Ending> {
    const { subject } = event;
    const steps = new Set<Promise<boolean>>();
    const once: InboxContext['once'] = (work, onceOptions) => {
      const step = storage
        .once(markerKey({ key, subject }, onceOptions), work)
        .finally(() => steps.delete(step));
      steps.add(step);
      return step;
    };
    const isSuperseded = (): Promise<boolean> => storage.hasDoneAfter(lane, rank);
    try {
      await handler(event, Object.assign(delivery, { attempt: attempts, once, isSuperseded }));
      // A step that the handler did not await is still part of its work.
      await Promise.all(steps);
      return 'processed';
    } catch (cause) {
      // The subject's next event must not start while one of these is open.
      await Promise.allSettled(steps);
      return new HookonceError('handler_failed', 'The handler threw. See `cause`.', { cause });
    }
  }

  return (row, lease) => attempt(row, lease).catch(toHookonceError);
}
