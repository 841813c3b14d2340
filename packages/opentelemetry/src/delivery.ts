import type { Outcome } from '@hookonce/core';
import { STATUS_BY_CODE, type TracedDelivery } from '@hookonce/core/internal';
import {
  isSpanContextValid,
  type Span,
  type SpanContext,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';
import { isFailure, ofDelivery, ofOutcome, outcomeOf } from './attributes.ts';
import { contextOf, toTrace } from './context.ts';
import { runIn, safely } from './faults.ts';
import { instruments, tracer } from './instruments.ts';

type Endpoint = { provider: string; namespace: string };

export function traceDelivery<Answer>(
  endpoint: Endpoint,
  receive: (delivery: TracedDelivery) => Promise<Answer>,
): Promise<Answer> {
  const startedAt = performance.now();
  const span = safely(() => startSpan(endpoint));
  const delivery: TracedDelivery = {
    trace: span && safely(() => toTrace(span.spanContext())),
    ending: 'ignored',
  };

  function end(outcome: Outcome): void {
    const seconds = (performance.now() - startedAt) / 1000;
    const labels = { ...ofDelivery(endpoint.namespace), ...ofOutcome(outcome) };
    safely(() => instruments().deliveryDuration.record(seconds, labels));
    safely(() => {
      if (isOurFailure(outcome)) span?.setStatus({ code: SpanStatusCode.ERROR });
      span?.setAttributes(ofOutcome(outcome)).end();
    });
  }

  const active = span && safely(() => contextOf(span, delivery.trace));
  const answered = runIn(active, () => receive(delivery));
  answered.then(
    () => end(outcomeOf(delivery.ending)),
    () => end('handler_failed'),
  );
  return answered;
}

/**
 * It begins a trace of its own. The request's span may continue a `traceparent` that anyone has
 * written, and as a parent it would let them choose our trace, and whether that is sampled.
 */
function startSpan({ provider, namespace }: Endpoint): Span {
  const request = trace.getActiveSpan()?.spanContext();
  return tracer().startSpan(`deliver ${namespace}`, {
    kind: SpanKind.PRODUCER,
    root: true,
    links: request && isSpanContextValid(request) ? [{ context: withoutState(request) }] : [],
    attributes: { ...ofDelivery(namespace), 'messaging.hookonce.provider': provider },
  });
}

/** `tracestate` is a sender's text too. */
const withoutState = ({ traceId, spanId, traceFlags }: SpanContext): SpanContext => ({
  traceId,
  spanId,
  traceFlags,
});

/** Anyone can cause a 4xx, and many backends keep every trace that has an error. */
function isOurFailure(outcome: Outcome): boolean {
  const status = (STATUS_BY_CODE as Partial<Record<Outcome, number>>)[outcome] ?? 500;
  return isFailure(outcome) && (status >= 500 || outcome === 'gave_up');
}
