import type { Inbox } from '@hookonce/core';
import { type BatchObservableResult, type MeterProvider, metrics } from '@opentelemetry/api';
import { ofQueue } from './attributes.ts';
import { safely } from './faults.ts';
import { SCOPE } from './instruments.ts';

const UNFINISHED = ['waiting', 'running', 'failed'] as const;
const LOOK_FOR_SDK_MS = 1_000;

/** Returns the function that stops it. */
export function observeBacklog(inbox: Inbox): () => void {
  let provider: MeterProvider | undefined;
  let unregister: (() => void) | undefined;

  // The API does not say when an SDK starts, and a backlog must show in a process that is idle.
  function followProvider(): void {
    if (provider === metrics.getMeterProvider()) return;
    provider = metrics.getMeterProvider();
    if (unregister) safely(unregister);
    unregister = safely(() => register(metrics.getMeterProvider(), inbox));
  }
  followProvider();
  const timer = setInterval(followProvider, LOOK_FOR_SDK_MS).unref();

  return () => {
    clearInterval(timer);
    if (unregister) safely(unregister);
  };
}

function register(provider: MeterProvider, inbox: Inbox): () => void {
  const meter = provider.getMeter(SCOPE);
  const messages = meter.createObservableGauge('messaging.hookonce.backlog.messages', {
    description: 'Events that are waiting, running or failed.',
    unit: '{message}',
  });
  const age = meter.createObservableGauge('messaging.hookonce.backlog.age', {
    description: 'Time since the oldest waiting event arrived.',
    unit: 's',
  });
  const overdue = meter.createObservableGauge('messaging.hookonce.backlog.overdue', {
    description: 'The longest that work has been due, and not paused, without a worker taking it.',
    unit: 's',
  });
  const errors = meter.createCounter('messaging.hookonce.backlog.errors', {
    description: 'Times that the backlog could not be read, so that its gauges are out of date.',
    unit: '{error}',
  });

  // An SDK repeats a gauge's last value. So a consumer that is gone gets zeros, and a failure is counted.
  const known = new Map<string, Set<string>>();

  async function observe(result: BatchObservableResult): Promise<void> {
    errors.add(0);
    const all = await inbox.stats().catch((error) => {
      errors.add(1);
      throw error;
    });
    for (const [namespace, { consumers }] of Object.entries(all)) {
      for (const consumer of Object.keys(consumers)) {
        known.set(namespace, (known.get(namespace) ?? new Set<string>()).add(consumer));
      }
    }
    for (const [namespace, consumers] of known) {
      for (const consumer of consumers) {
        const stats = all[namespace]?.consumers[consumer];
        const labels = ofQueue('hookonce', namespace, consumer);
        result.observe(age, (stats?.oldestWaitingMs ?? 0) / 1000, labels);
        result.observe(overdue, (stats?.overdueMs ?? 0) / 1000, labels);
        for (const state of UNFINISHED) {
          const count = stats?.counts[state] ?? 0;
          result.observe(messages, count, { ...labels, 'messaging.hookonce.state': state });
        }
      }
    }
  }

  const gauges = [messages, age, overdue];
  meter.addBatchObservableCallback(observe, gauges);
  return () => meter.removeBatchObservableCallback(observe, gauges);
}
