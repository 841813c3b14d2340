// Events that are due, and that nobody takes.
import type { Program } from '../../db/operations.ts';
import { duration, HOUR_MS, plural } from '../../lib/words.ts';
import type { Standing } from '../admin/stats.ts';
import type { Consumer } from '../queue/consumers.ts';
import type { Clock } from '../storage.ts';
import { DEFAULT_CONSUMER, workerTable } from '../tables.ts';
import { type InboxProblem, type Owner, problemOf } from './problem.ts';

export interface Queue extends Standing {
  tenant: Owner['tenant'];
  /** Whether a live worker serves it, even one that is busy elsewhere. */
  hasWorker: boolean;
}

export function* liveWorkers(namespace: string[], now: Clock): Program<Consumer[]> {
  const where = { namespace, expiresUs: { above: now() } };
  return yield* workerTable.total({ where, by: ['namespace', 'consumer'] });
}

export function delayOf(queue: Queue, overdueAfterMs: number): InboxProblem[] {
  const { counts, overdueMs, hasWorker, consumer } = queue;
  if (overdueMs < overdueAfterMs) return [];
  const count = counts.waiting + counts.running;
  const delay = {
    identity: ['queue'],
    count,
    since: new Date(Date.now() - overdueMs),
    detail: `${plural(count, 'event is', 'events are')} not finished. The queue is ${duration(overdueMs)} behind.`,
    events: { state: ['waiting', 'running'] as const },
  };
  if (hasWorker) {
    const advice =
      'Add workers or raise their `concurrency`. Look for a slow handler, and for warnings in their log.';
    const told = { title: 'A backlog has built up', advice };
    return [
      problemOf(queue, { kind: 'backlog', isUrgent: overdueMs >= HOUR_MS, ...delay, ...told }),
    ];
  }
  const removal =
    consumer === DEFAULT_CONSUMER ? '' : ' If it is gone for good, call `inbox.removeConsumer()`.';
  const advice = `Start the process that calls \`inbox.work()\` for it, or check its log. Nothing is lost: the events run when it is back.${removal}`;
  const told = { title: 'No worker is taking events', advice };
  return [problemOf(queue, { kind: 'no_worker', isUrgent: true, ...delay, ...told })];
}
