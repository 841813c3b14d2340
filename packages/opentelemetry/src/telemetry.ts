import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { DeliveryMessage, Inbox } from '@hookonce/core';
import { type Tracer, tracing } from '@hookonce/core/internal';
import { traceAttempt } from './attempt.ts';
import { observeBacklog } from './backlog.ts';
import { currentTrace } from './context.ts';
import { traceDelivery } from './delivery.ts';
import { safely } from './faults.ts';
import { countResult } from './results.ts';

const RESULTS = 'hookonce:delivery';

const onResult = (message: unknown): void => safely(() => countResult(message as DeliveryMessage));

/** What all calls of `instrument()` in a process share. It runs while any of them is open. */
export class Telemetry implements Tracer {
  readonly #calls = new Set<{ inbox: Inbox | undefined }>();
  readonly #stopBacklog = new Map<Inbox, () => void>();

  /** Returns the function that undoes it. */
  join(inbox: Inbox | undefined): () => void {
    if (this.#calls.size === 0) {
      tracing.tracer = this;
      subscribe(RESULTS, onResult);
    }
    if (inbox && !this.#stopBacklog.has(inbox)) this.#stopBacklog.set(inbox, observeBacklog(inbox));
    const call = { inbox };
    this.#calls.add(call);

    return () => {
      if (!this.#calls.delete(call)) return;
      if (inbox && ![...this.#calls].some((other) => other.inbox === inbox)) {
        this.#stopBacklog.get(inbox)?.();
        this.#stopBacklog.delete(inbox);
      }
      if (this.#calls.size > 0) return;
      tracing.tracer = undefined;
      unsubscribe(RESULTS, onResult);
    };
  }

  readonly delivery: Tracer['delivery'] = traceDelivery;
  readonly attempt: Tracer['attempt'] = traceAttempt;
  readonly currentTrace = (): string | undefined => safely(currentTrace);
}
