import { HookonceError, type WebhookEvent } from '@hookonce/core';
import {
  aDelay,
  checkOptions,
  keyOf,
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
  removeOnComplete: true,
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
): (event: AnyEvent) => Promise<void> {
  checkOptions('enqueue()', { queue }, { queue: aQueue });
  checkOptions('enqueue()', options, { timeoutMs: aDelay });
  const { timeoutMs = 2_000 } = options;
  const timedOut = (): Error =>
    Object.assign(new Error(`No answer within ${timeoutMs} ms.`), { code: 'ETIMEDOUT' });

  return async (event) => {
    // BullMQ reserves ':' in ids, and no key holds '|'. Ids are stored: this cannot change.
    const jobId = keyOf(event).replaceAll(':', '|');
    try {
      await withTimeout(storeJob(queue, jobId, event), timeoutMs, timedOut);
    } catch (cause) {
      throw new HookonceError(
        'queue_unavailable',
        'The queue did not confirm the job, so the sender will retry. Check its connection, or ' +
          'raise `timeoutMs` of enqueue() if it is slow.',
        { cause, key: event.key },
      );
    }
  };
}

async function storeJob(queue: EventQueue, jobId: string, event: AnyEvent): Promise<void> {
  // `add` does nothing, and says nothing, while any job holds the id. That is right for one that
  // has yet to finish. A finished one would swallow a replay, so it is sent round again.
  const holder = await queue.getJob(jobId);
  const state = await holder?.getState();
  if (holder && (state === 'failed' || state === 'completed')) {
    await holder.updateData(event);
    await holder.retry(state, { resetAttemptsMade: true, resetAttemptsStarted: true });
  } else {
    await queue.add(event.type, event, { ...JOB_DEFAULTS, ...queue.defaultJobOptions, jobId });
  }
}
