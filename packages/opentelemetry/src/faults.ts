// An SDK runs the app's samplers, processors and exporters. None of them may decide an event's fate.
import { warnOnce } from '@hookonce/core/internal';
import { type Context, context } from '@opentelemetry/api';

const warn = warnOnce(
  'HOOKONCE_TELEMETRY_FAILED',
  'OpenTelemetry threw, so some spans or metrics are missing. Deliveries are not affected.',
);

export function safely<Result>(record: () => Result): Result | undefined {
  try {
    return record();
  } catch (error) {
    // Only its class: a foreign message may quote a credential.
    warn(error instanceof Error ? error.name : undefined);
    return undefined;
  }
}

/** Runs the work exactly once, and in the context if that can be done. */
export function runIn<Result>(
  active: Context | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  let running: Promise<Result> | undefined;
  const start = (): Promise<Result> => (running ??= work());
  if (active) safely(() => context.with(active, start));
  return start();
}
