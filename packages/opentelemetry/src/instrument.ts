import type { Inbox } from '@hookonce/core';
import { anInbox, checkOptions, tracing } from '@hookonce/core/internal';
import { Telemetry } from './telemetry.ts';

export interface InstrumentOptions {
  /** Also report this inbox's backlog. Each collection of metrics then calls its `stats()`. */
  inbox?: Inbox | undefined;
}

export interface Instrumentation {
  /** Undoes this call. Spans and metrics stop when every call has been undone. */
  close(): void;
}

/**
 * Makes spans and metrics of every receiver and worker in this process, through the global
 * OpenTelemetry providers. Call it before or after the SDK starts. A second call doubles nothing.
 *
 * @example
 * instrument({ inbox });
 */
export function instrument(options: InstrumentOptions = {}): Instrumentation {
  checkOptions('instrument()', options, { inbox: anInbox });
  // One that is running may be of another copy of this package.
  const telemetry = (tracing.tracer as Telemetry | undefined) ?? new Telemetry();
  return { close: telemetry.join(options.inbox) };
}
