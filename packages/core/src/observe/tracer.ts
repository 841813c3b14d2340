// All that core knows of tracing. `@hookonce/opentelemetry` supplies the tracer.
import type { Ending } from './result.ts';

export interface Traced {
  /** Names a delivery's span, in a form that can be stored with its events. */
  readonly trace?: string | undefined;
}

/** One request, while it is being answered. */
export interface TracedDelivery extends Traced {
  /** For the receiver to set, once it is known. */
  ending: Ending;
}

/** One run of a handler. */
export interface TracedAttempt {
  runner: 'receiver' | 'inbox' | 'bullmq';
  /** The namespace, or the name of BullMQ's queue. */
  destination: string;
  consumer?: string;
  event: { provider: string; key: string; type: string; tenant?: string | undefined };
  /** The key of `on` that takes the event. Unlike the type, no sender can invent one. */
  handler: string | undefined;
  /** The `trace` of its delivery. It may come from a database, so it may be anything. */
  trace: unknown;
  number?: number;
  /** How long it waited. Only a first run has this: any other has waited on purpose. */
  queuedMs?: number | undefined;
  /** Its lease's. */
  signal?: AbortSignal;
}

/** Each method calls its function exactly once, and gives that result whatever else goes wrong. */
export interface Tracer {
  delivery<Answer>(
    endpoint: { provider: string; namespace: string },
    receive: (delivery: TracedDelivery) => Promise<Answer>,
  ): Promise<Answer>;
  attempt<Ended extends Ending>(attempt: TracedAttempt, run: () => Promise<Ended>): Promise<Ended>;
  /** The `trace` of the delivery that the calling handler runs for. */
  currentTrace(): string | undefined;
}

interface Tracing {
  tracer: Tracer | undefined;
}

const TRACING: unique symbol = Symbol.for('hookonce.tracing');
const shared = globalThis as { [TRACING]?: Tracing };
shared[TRACING] ??= { tracer: undefined };

/** One for all copies of core: a bundled app has its own, and its telemetry is loaded apart. */
export const tracing: Tracing = shared[TRACING];
