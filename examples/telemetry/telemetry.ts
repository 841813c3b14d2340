import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { DeliveryMessage } from '@hookonce/core';
import { type Meter, SpanStatusCode, type Tracer } from '@opentelemetry/api';
import type { Logger } from 'pino';

interface Telemetry {
  tracer: Tracer;
  meter: Meter;
  logger: Logger;
  /** The event types that become label values. A sender can invent others at any time. */
  knownTypes: readonly string[];
}

/** Gives each delivery a span, a measurement and a log line. Returns the way to stop. */
export function observeDeliveries({ tracer, meter, logger, knownTypes }: Telemetry): () => void {
  const duration = meter.createHistogram('webhook.delivery.duration', { unit: 'ms' });

  function onDelivery(message: unknown): void {
    const delivery = message as DeliveryMessage;
    const { namespace, outcome, status, type, key, tenant, attempt, durationMs } = delivery;
    // Keys and tenants have no bound, so they go on spans and logs but never on metrics.
    const labels = {
      'webhook.endpoint': namespace,
      // An inbox's event has one message when it is accepted, and one for each attempt.
      'webhook.step': attempt === undefined ? 'delivery' : 'attempt',
      'webhook.outcome': outcome,
      'webhook.type': knownTypes.find((known) => known === type) ?? 'other',
    };
    duration.record(durationMs, labels);

    const span = tracer.startSpan(`webhook ${namespace}`, {
      startTime: Date.now() - durationMs,
      attributes: { ...labels, 'webhook.key': key, 'webhook.tenant': tenant },
    });
    if (status >= 500) span.setStatus({ code: SpanStatusCode.ERROR, message: outcome });
    span.end();

    logger[status < 300 ? 'info' : 'warn'](delivery, 'webhook delivery');
  }

  subscribe('hookonce:delivery', onDelivery);
  return () => void unsubscribe('hookonce:delivery', onDelivery);
}
