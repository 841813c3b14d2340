import { HookonceError, type WebhookEvent } from '@hookonce/core';
import {
  aDelay,
  checkOptions,
  keyOf,
  type RecordKeeper,
  required,
  withMethods,
  withTimeout,
} from '@hookonce/core/toolkit';
import type { JobsOptions, Queue } from 'bullmq';

export interface EnqueueOptions {
  /** How long the queue may take to store a job before the sender gets 503. Default 2 000. */
  timeoutMs?: number;
}

type EventQueue = Pick<Queue, 'add' | 'getJob' | 'defaultJobOptions'>;
type AnyEvent = WebhookEvent<string, unknown>;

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
export function enqueue(
  queue: EventQueue,
  options: EnqueueOptions = {},
): ((event: AnyEvent) => Promise<void>) & RecordKeeper {
  checkOptions('enqueue()', { queue }, { queue: aQueue });
  checkOptions('enqueue()', options, { timeoutMs: aDelay });
  const { timeoutMs = 2_000 } = options;
  // Unless `forget` removes completed jobs, a replay looks like a retry, and both have to run.
  let hearsOfForget = false;

  async function storeJob(jobId: string, event: AnyEvent): Promise<void> {
    // `add` does nothing, and says nothing, while any job holds the id. A job that should run
    // again is therefore sent round again.
    const holder = await queue.getJob(jobId);
    const state = await holder?.getState();
    if (holder && (state === 'failed' || (state === 'completed' && !hearsOfForget))) {
      await holder.updateData(event);
      await holder.retry(state, { resetAttemptsMade: true, resetAttemptsStarted: true });
    } else {
      await queue.add(event.type, event, { ...JOB_DEFAULTS, ...queue.defaultJobOptions, jobId });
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

  const handler = async (event: AnyEvent): Promise<void> =>
    inTime(keyOf(event), (jobId) => storeJob(jobId, event));

  return Object.assign(handler, {
    linkForget() {
      hearsOfForget = true;
      return (key: string) => inTime(key, dropCompletedJob);
    },
  });
}
