import type { Job, JobsOptions, WorkerOptions } from 'bullmq';

const DAY_SECONDS = 24 * 60 * 60;
const MAX_COMPLETED = 1_000;

// The sender will not retry what it saw acknowledged, and BullMQ's own default is one attempt.
// These span about 23 hours. A job that fails them all stays in the failed set.
export const JOB_DEFAULTS = {
  attempts: 15,
  backoff: { type: 'exponential', delay: 5_000 },
  // A completed job keeps its id, so that a sender's retry finds it. BullMQ removes old jobs only
  // when another completes, so an age alone is no bound.
  removeOnComplete: { age: DAY_SECONDS, count: MAX_COMPLETED },
} satisfies JobsOptions;

/** BullMQ lets a job's `removeOnComplete` win over the worker's, even if it is only our default. */
export function preferWorkersRetention(job: Job): void {
  // Jobs that are already queued may have our age without the count.
  const { age, count = MAX_COMPLETED } = Object(job.opts?.removeOnComplete);
  if (age !== DAY_SECONDS || count !== MAX_COMPLETED) return;
  const worker = (job as unknown as { queue?: { opts?: WorkerOptions } }).queue;
  job.opts.removeOnComplete = worker?.opts?.removeOnComplete ?? JOB_DEFAULTS.removeOnComplete;
}
