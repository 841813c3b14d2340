import { type Delivery, HookonceError, rawBodyOf, type WebhookEvent } from '@hookonce/core';
import {
  aDelay,
  CallGuard,
  checkOptions,
  isFromBatch,
  keyOf,
  oneOf,
  type RecordKeeper,
  required,
  tracing,
  withMethods,
} from '@hookonce/core/internal';
import type { Queue } from 'bullmq';
import { type JobData, toJobData } from './job-data.ts';
import { JOB_DEFAULTS } from './job-defaults.ts';
import { UnsentJobs } from './unsent-jobs.ts';

export interface EnqueueOptions {
  /** How long the queue may take to store a job before the sender gets 503. Default 2 000. */
  timeoutMs?: number;
  /** `false` leaves the raw body out of the job, which halves its size. Default `true`. */
  keepRawBody?: boolean;
}

type EventQueue = Pick<Queue, 'add' | 'getJob' | 'defaultJobOptions'>;
type Ended = 'failed' | 'completed';
type Enqueue = (
  event: WebhookEvent<string, unknown>,
  delivery?: Partial<Pick<Delivery, 'rawBody'>>,
) => Promise<void>;

const aQueue = required(withMethods('a BullMQ Queue', 'add', 'getJob'));

/**
 * A handler that stores the event as a job, so the sender gets 2xx only once the queue has it.
 * The queue's `defaultJobOptions` override the default retries.
 *
 * @example
 * webhook({ provider, secret, on: { '*': enqueue(new Queue('webhooks', { connection })) } });
 */
export function enqueue(queue: EventQueue, options: EnqueueOptions = {}): Enqueue & RecordKeeper {
  checkOptions('enqueue()', { queue }, { queue: aQueue });
  checkOptions('enqueue()', options, { timeoutMs: aDelay, keepRawBody: oneOf(true, false) });
  const { timeoutMs = 2_000, keepRawBody = true } = options;
  const guard = new CallGuard(timeoutMs, () => reconnect(queue));
  const unsent = UnsentJobs.of(queue);

  async function storeJob(jobId: string, data: JobData<unknown>, rerun: Ended[]): Promise<void> {
    // `add` does nothing, and says nothing, while any job holds the id. A job that should run
    // again is therefore retried.
    const holder = await queue.getJob(jobId);
    const state = await holder?.getState();
    const ended = rerun.find((each) => each === state);
    if (holder && ended) {
      await holder.updateData({ ...data, requeuedAt: Date.now() });
      await holder.retry(ended, { resetAttemptsMade: true, resetAttemptsStarted: true });
    } else {
      await queue.add(data.type, data, { ...JOB_DEFAULTS, ...queue.defaultJobOptions, jobId });
    }
  }

  async function dropCompletedJob(jobId: string): Promise<void> {
    const holder = await queue.getJob(jobId);
    if ((await holder?.getState()) === 'completed') await holder?.remove();
  }

  async function inTime(
    key: string,
    task: (jobId: string) => Promise<void>,
    bodyBytes = 0,
  ): Promise<void> {
    // BullMQ reserves ':' in ids, and no key holds '|'. Ids are stored: this cannot change.
    const jobId = key.replaceAll(':', '|');
    const giveBack = await unsent.makeRoom(bodyBytes, timeoutMs);
    if (!giveBack || !(await guard.admit())) {
      giveBack?.();
      const message = 'Events arrive faster than the queue stores them. The sender will retry.';
      throw new HookonceError('overloaded', message, { key });
    }
    try {
      await guard.callAdmitted(() => task(jobId).finally(giveBack));
    } catch (cause) {
      throw new HookonceError(
        'queue_unavailable',
        'The queue failed or did not answer in time. Check its connection, or raise `timeoutMs` ' +
          'of enqueue() if it is slow.',
        { cause, key },
      );
    }
  }

  const rerunning =
    (...states: Ended[]): Enqueue =>
    async (event, delivery) => {
      const key = keyOf(event);
      // Each job of a batch would hold all of it.
      const hasOwnBody = keepRawBody && !isFromBatch(event);
      const body = delivery?.rawBody ?? rawBodyOf(event);
      const trace = tracing.tracer?.currentTrace();
      const store = async (jobId: string): Promise<void> => {
        const data = toJobData(event, body, hasOwnBody);
        return storeJob(jobId, trace ? { ...data, trace } : data, states);
      };
      await inTime(key, store, body?.length);
    };

  // Unless `forget` removes completed jobs, a replay looks like a retry, and both have to run.
  return Object.assign(rerunning('failed', 'completed'), {
    linkForget: () => (key: string) => inTime(key, dropCompletedJob),
    trustingRecords: rerunning('failed'),
  });
}

async function reconnect(queue: EventQueue): Promise<void> {
  // BullMQ 5 has no backends, and keeps the client on the queue.
  const backend = (queue as Partial<Queue>).getBackend?.() ?? queue;
  const client = await (backend as ReturnType<Queue['getBackend']>).client;
  if (client.status === 'ready') client.disconnect(true);
}
