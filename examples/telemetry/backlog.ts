import type { Inbox } from '@hookonce/core';
import type { Meter } from '@opentelemetry/api';

/** Gauges of an inbox, read when metrics are collected. Every process would report the same. */
export function observeBacklog(meter: Meter, inbox: Inbox): void {
  const events = meter.createObservableGauge('webhook.inbox.events');
  const oldestWaiting = meter.createObservableGauge('webhook.inbox.oldest_waiting', { unit: 'ms' });

  meter.addBatchObservableCallback(
    async (result) => {
      for (const [namespace, stats] of Object.entries(await inbox.stats())) {
        const labels = { 'webhook.endpoint': namespace };
        result.observe(oldestWaiting, stats.oldestWaitingMs ?? 0, labels);
        for (const [state, count] of Object.entries(stats.counts)) {
          result.observe(events, count, { ...labels, 'webhook.state': state });
        }
      }
    },
    [events, oldestWaiting],
  );
}
