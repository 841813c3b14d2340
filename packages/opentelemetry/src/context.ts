import {
  type Context,
  context,
  createContextKey,
  isSpanContextValid,
  propagation,
  type Span,
  type SpanContext,
  trace,
} from '@opentelemetry/api';

const DELIVERY = createContextKey('hookonce.delivery');
// W3C's `traceparent`, of version 00. It is stored with events, so it must stay readable.
const TRACE = /^00-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})$/;

export function toTrace(span: SpanContext): string | undefined {
  const flags = span.traceFlags.toString(16).padStart(2, '0');
  const text = `00-${span.traceId}-${span.spanId}-${flags}`;
  return fromTrace(text) && text;
}

/** Nothing, for an event that has no trace or a damaged one. */
export function fromTrace(stored: unknown): SpanContext | undefined {
  const [, traceId = '', spanId = '', flags = ''] =
    (typeof stored === 'string' && TRACE.exec(stored)) || [];
  const span = { traceId, spanId, traceFlags: Number.parseInt(flags, 16), isRemote: true };
  return isSpanContextValid(span) ? span : undefined;
}

/**
 * The context of the work inside one of our spans. It has no baggage, because a sender may have
 * written that, and a handler's own requests would pass it on.
 */
export function contextOf(span: Span, delivery: string | undefined): Context {
  return trace
    .setSpan(propagation.deleteBaggage(context.active()), span)
    .setValue(DELIVERY, delivery);
}

export const currentTrace = (): string | undefined =>
  context.active().getValue(DELIVERY) as string | undefined;
