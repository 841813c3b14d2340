import { type Delivery, HookonceError, rawBodyOf, type WebhookEvent } from '@hookonce/core';
import {
  aDelay,
  checkOptions,
  keyOf,
  oneOf,
  type RecordKeeper,
  required,
  withMethods,
  withTimeout,
} from '@hookonce/core/toolkit';
import type { JobsOptions, Queue } from 'bullmq';
import { type JobData, toJobData } from './job-data.ts';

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

// The sender will not retry what it saw acknowledged, and BullMQ's own default is one attempt.
// These span about 23 hours. A job that fails them all stays in the failed set.
const JOB_DEFAULTS: JobsOptions = {
  attempts: 15,
  backoff: { type: 'exponential', delay: 5_000 },
  // A completed job keeps its id for a day, so that a sender's retry finds it.
  removeOnComplete: { age: 24 * 60 * 60 },
};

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

  async function storeJob(jobId: string, data: JobData<unknown>, rerun: Ended[]): Promise<void> {
    // `add` does nothing, and says nothing, while any job holds the id. A job that should run
    // again is therefore retried.
    const holder = await queue.getJob(jobId);
    const state = await holder?.getState();
    const ended = rerun.find((each) => each === state);
    if (holder && ended) {
      await holder.updateData(data);
      await holder.retry(ended, { resetAttemptsMade: true, resetAttemptsStarted: true });
    } else {
      await queue.add(data.type, data, { ...JOB_DEFAULTS, ...queue.defaultJobOptions, jobId });
    }
  }

  async function dropCompletedJob(jobId: string): Promise<void> {
    const holder = await queue.getJob(jobId);
    if ((await holder?.getState()) === 'completed') await holder?.remove();
  }

  async function inTime(key: string, task: (jobId: string) => Promise<void>): Promise<void> {
    // BullMQ reserves ':' in ids, and no key holds '|'. Ids are stored: this cannot change.
    const jobId = key.replaceAll(':', '|');
    try {
      await withTimeout(task(jobId), timeoutMs);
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
      const rawBody = keepRawBody ? (delivery?.rawBody ?? rawBodyOf(event)) : undefined;
      await inTime(key, (jobId) => storeJob(jobId, toJobData(event, rawBody), states));
    };

  // Unless `forget` removes completed jobs, a replay looks like a retry, and both have to run.
  return Object.assign(rerunning('failed', 'completed'), {
    linkForget: () => (key: string) => inTime(key, dropCompletedJob),
    trustingRecords: rerunning('failed'),
  });
}
