import { HookonceError, toHookonceError } from '../../errors.ts';
import type { WebhookEvent } from '../../event/event.ts';
import { toMs } from '../../lib/microseconds.ts';
import type { Ending } from '../../observe/result.ts';
import { type TracedAttempt, tracing } from '../../observe/tracer.ts';
import { type HandlerSet, handlerFailed } from '../../run/handler-set.ts';
import type { Lease } from '../../run/lease.ts';
import { LeasedDelivery } from '../../run/leased-delivery.ts';
import { nameOfConsumer } from '../consumer-names.ts';
import type { Database } from '../database.ts';
import { batchLoader, loadEvents } from '../log/load.ts';
import { originOf } from '../log/origin.ts';
import { contentOf, isErased } from '../log/rows.ts';
import type { LoadedEvent, Work } from '../storage.ts';
import { inboxUnavailable } from '../unavailable.ts';
import { inboxMembers } from './context.ts';
import type { Crews } from './crews.ts';
import { passersOf } from './releases.ts';
import type { InboxContext } from './work-options.ts';

export interface Attempting {
  database: Database;
  handlers: HandlerSet<InboxContext>;
  crews: Crews;
}

/** No handler here takes the event, and this crew has yet to see it. */
export interface Passed {
  leftFor: string;
}

/** Returns the function that gives a claimed event to its handler. That never rejects. */
export function createAttempt(
  { database, handlers, crews }: Attempting,
  provider: string | undefined,
): (work: Work, lease: Lease) => Promise<Ending | Passed> {
  const loadBatch = batchLoader(database);

  async function attempt(work: Work, lease: Lease): Promise<Ending | Passed> {
    const content = contentOf(work.event.delivery ? work.event : await load(work.event));
    const { event } = content;
    const isTaken = event.provider === (provider ?? event.provider) && handlers.takes(event);
    if (!isTaken) {
      const others = await crews
        .others(work.job.namespace)
        .catch(failedTo('look for other workers'));
      const leftFor = others.find((crew) => !passersOf(work.job).includes(crew));
      if (leftFor !== undefined) return { leftFor };
    }

    const { tracer } = tracing;
    if (!tracer || !isTaken) return run(work, lease, content);
    return tracer.attempt(toTraced(work, lease, event), () => run(work, lease, content));
  }

  async function run(
    work: Work,
    lease: Lease,
    { event, isSigned, ...delivery }: ReturnType<typeof contentOf>,
  ): Promise<Ending> {
    const openSteps = new Set<Promise<boolean>>();
    const ending = await handlers.run(event, (scope) =>
      Object.assign(
        new LeasedDelivery(delivery, lease),
        { isSigned, origin: originOf(work.event) },
        inboxMembers(database, handlers, { work, event, scope, openSteps }),
      ),
    );
    if (openSteps.size === 0) return ending;

    // A step that the handler did not await is still part of its work, and the subject's next
    // event must not start while one is open.
    const failed = (await Promise.allSettled(openSteps)).find((step) => step.status === 'rejected');
    return failed && ending === 'processed' ? handlerFailed(failed.reason) : ending;
  }

  function toTraced({ job, event: row }: Work, lease: Lease, event: WebhookEvent): TracedAttempt {
    const isFirstRun = job.attempts === 0 && job.putOffUs === null;
    return {
      runner: 'inbox',
      destination: job.namespace,
      consumer: nameOfConsumer(job.consumer),
      event,
      handler: handlers.routeOf(event.type),
      trace: row.trace,
      number: job.attempts + 1,
      queuedMs: isFirstRun ? Date.now() - toMs(job.changedUs) : undefined,
      signal: lease.signal,
    };
  }

  async function load(claimed: LoadedEvent): Promise<LoadedEvent> {
    const { ref, isBatched, extra, deliveryId } = claimed;
    const [loaded, batch] = await Promise.all([
      isBatched && extra
        ? claimed
        : database.read(() => loadEvents([ref])).then((found) => found.get(ref)),
      isBatched && deliveryId !== null ? loadBatch({ ref, deliveryId }) : undefined,
    ]).catch(failedTo('load the event'));
    if (loaded && !isErased(loaded)) return isBatched ? { ...loaded, delivery: batch } : loaded;
    throw new HookonceError('event_unhandled', 'The event was erased just before it would run.');
  }

  return (work, lease) => attempt(work, lease).catch(toHookonceError);
}

const failedTo =
  (task: string) =>
  (cause: unknown): never => {
    throw inboxUnavailable(task, cause);
  };
