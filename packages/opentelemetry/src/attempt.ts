import type { HookonceError, Outcome } from '@hookonce/core';
import {
  digestOf,
  type Ending,
  storable,
  type TracedAttempt,
  toHookonceError,
} from '@hookonce/core/internal';
import {
  type Attributes,
  type Span,
  type SpanContext,
  SpanKind,
  SpanStatusCode,
} from '@opentelemetry/api';
import { isFailure, ofAttempt, ofOutcome } from './attributes.ts';
import { contextOf, currentTrace, fromTrace, toTrace } from './context.ts';
import { runIn, safely } from './faults.ts';
import { instruments, tracer } from './instruments.ts';

const MAX_TEXT_LENGTH = 200;

export function traceAttempt<Ended extends Ending>(
  attempt: TracedAttempt,
  run: () => Promise<Ended>,
): Promise<Ended> {
  const { runner, handler, queuedMs, signal } = attempt;
  const startedAt = performance.now();
  const labels = ofAttempt(attempt);
  const routed =
    handler === undefined ? labels : { ...labels, 'messaging.hookonce.handler': handler };
  if (queuedMs !== undefined) {
    // The clocks of two machines may differ.
    safely(() => instruments().queueDuration.record(Math.max(queuedMs, 0) / 1000, labels));
  }
  const delivery = fromTrace(attempt.trace);
  const span = safely(() => startSpan(attempt, routed, delivery));

  let hasEnded = false;
  function end(outcome: Outcome): void {
    if (hasEnded) return;
    hasEnded = true;
    signal?.removeEventListener('abort', endIfTimeIsUp);
    const [seconds, result] = [(performance.now() - startedAt) / 1000, ofOutcome(outcome)];
    safely(() => {
      const { processDuration, consumed } = instruments();
      processDuration.record(seconds, { ...routed, ...result });
      // An inbox's attempts are counted from their results.
      if (runner !== 'inbox') consumed.add(1, { ...labels, ...result });
    });
    safely(() => {
      if (isFailure(outcome)) span?.setStatus({ code: SpanStatusCode.ERROR });
      span?.setAttributes(result).end();
    });
  }

  const stopCode = (): Outcome | undefined => (signal?.reason as HookonceError | undefined)?.code;
  // Such a handler may never settle, and a span is exported only when it ends.
  function endIfTimeIsUp(): void {
    if (stopCode() === 'processing_timeout') end('processing_timeout');
  }
  signal?.addEventListener('abort', endIfTimeIsUp);

  const active = span && safely(() => contextOf(span, delivery && toTrace(delivery)));
  const ended = runIn(active, run);
  ended.then(
    // A handler that was told to stop throws because of that.
    (ending) => end(typeof ending === 'string' ? ending : (stopCode() ?? ending.code)),
    (thrown) => end(toHookonceError(thrown).code),
  );
  return ended;
}

function startSpan(
  { destination, event, number, runner, trace }: TracedAttempt,
  labels: Attributes,
  delivery: SpanContext | undefined,
): Span {
  // A worker's attempt may come days later, or many times, so each begins a trace of its own.
  const isInDelivery = runner === 'receiver' && delivery && currentTrace() === trace;
  return tracer().startSpan(`process ${destination}`, {
    kind: SpanKind.CONSUMER,
    root: !isInDelivery,
    links: delivery ? [{ context: delivery }] : [],
    attributes: {
      ...labels,
      // The event's `ref`. Its id, key and subject may quote the payload.
      'messaging.message.id': digestOf(event.key),
      'messaging.hookonce.provider': event.provider,
      'messaging.hookonce.type': storable(event.type, MAX_TEXT_LENGTH),
      ...(event.tenant && { 'messaging.hookonce.tenant': storable(event.tenant, MAX_TEXT_LENGTH) }),
      ...(number !== undefined && { 'messaging.hookonce.attempt': number }),
    },
  });
}
