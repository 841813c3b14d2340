import {
  type Handlers,
  HookonceError,
  type OpenEvents,
  type ReceiverOptions,
  type WebhookEvent,
} from '@hookonce/core';
import {
  anObject,
  aProvider,
  aSchemaMap,
  type ContextHint,
  checkOptions,
  compileHandlers,
  type NoSchemas,
  noHandler,
  required,
  type SchemaMap,
  type TracedAttempt,
  tracing,
  type Validated,
} from '@hookonce/core/internal';
import type { Job } from 'bullmq';
import { toBullmqError } from './control.ts';
import { fromJobData, type JobData } from './job-data.ts';
import { preferWorkersRetention } from './job-defaults.ts';

/** What a worker's handler gets beside the event. */
export interface JobContext {
  readonly job: Job<WebhookEvent>;
  /** The body as it was verified. A job that was stored without it has none. */
  readonly rawBody?: Buffer | undefined;
  /** Without `rawBody`: the payload's JSON with all its digits, if a number was too long to parse. */
  readonly payloadJson?: string | undefined;
  /** BullMQ's signal, which aborts when the worker cancels the job. */
  readonly signal: AbortSignal | undefined;
}

export interface ProcessOptions<Events extends object, Schemas extends SchemaMap = NoSchemas> {
  /** Types the handlers, and fails another provider's jobs. Leave it out for a mixed queue. */
  provider?: ReceiverOptions<Events>['provider'];
  /** The handler for each event type. A job without one fails, and is kept. */
  on: NoInfer<Handlers<Validated<Events, Schemas>, JobContext>>;
  /** A Standard Schema for each event type whose payload should be validated in the worker. */
  schemas?: Schemas;
}

/**
 * The processor for a BullMQ worker that runs the jobs of `enqueue`.
 *
 * @example
 * const on = { 'invoice.paid': (event) => markPaid(event.payload) };
 * new Worker('webhooks', processEvents({ provider, on }), { connection });
 */
export function processEvents<
  Events extends object = OpenEvents,
  Schemas extends SchemaMap = NoSchemas,
>(
  options: Omit<ProcessOptions<Events, Schemas>, 'on'> & {
    on: ProcessOptions<Events, Schemas>['on'] | ContextHint<JobContext>;
  },
): (
  job: Job<WebhookEvent>,
  token?: string,
  signal?: AbortSignal,
) => Promise<'ignored' | undefined> {
  checkOptions('processEvents()', options, {
    provider: { ...aProvider, required: false },
    on: required(anObject),
    schemas: aSchemaMap,
  });
  const handlers = compileHandlers<JobContext>(options, 'the job can then be retried');

  // BullMQ makes a signal only for a processor that declares three parameters.
  return async (job, token, signal) => {
    if (typeof job.data?.key !== 'string' || typeof job.data.type !== 'string') {
      const message = 'This job did not come from enqueue(). Give other jobs their own queue.';
      throw new HookonceError('event_unhandled', message);
    }
    preferWorkersRetention(job);
    const { event, ...kept } = fromJobData(job.data);
    const isPing = event.type === options.provider?.pingType;

    async function run(): Promise<'processed' | 'ignored' | HookonceError> {
      const ending = await handlers.run(event, () => ({ job, ...kept, signal }));
      // The sender was told that the event is safe, so only the application may drop it.
      const isUnhandled = ending === 'ignored' && !isPing && !handlers.lists(event.type);
      return isUnhandled ? noHandler(event.type, event.key) : ending;
    }

    const { tracer } = tracing;
    const ending = await (tracer
      ? tracer.attempt(toTraced(job, event, handlers.routeOf(event.type)), run)
      : run());
    if (typeof ending !== 'string') throw await toBullmqError(ending, job, token);
    return ending === 'ignored' && !isPing ? ending : undefined;
  };
}

function toTraced(
  job: Job<JobData>,
  event: WebhookEvent,
  handler: string | undefined,
): TracedAttempt {
  const { trace, putOffSince, requeuedAt = job.timestamp } = job.data;
  const isFirstRun = job.attemptsStarted === 1 && putOffSince === undefined;
  return {
    runner: 'bullmq',
    destination: job.queueName,
    event,
    handler,
    trace,
    number: job.attemptsMade + 1,
    queuedMs: isFirstRun ? Date.now() - requeuedAt : undefined,
  };
}
