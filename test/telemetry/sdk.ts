// The real SDK, registered globally as an app would do it.
import { context, metrics, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
  type SpanProcessor,
} from '@opentelemetry/sdk-trace-base';

class OnDemandReader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

export function startSdk(processor?: SpanProcessor) {
  const [exporter, reader] = [new InMemorySpanExporter(), new OnDemandReader()];
  const spanProcessors = [processor ?? new SimpleSpanProcessor(exporter)];
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors }));
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));

  /** As plain data, in the order of their ends. */
  const spans = (name = '') =>
    exporter
      .getFinishedSpans()
      .filter((span) => span.name.startsWith(name))
      .map((span) => ({
        name: span.name,
        kind: span.kind,
        traceId: span.spanContext().traceId,
        id: span.spanContext().spanId,
        parent: span.parentSpanContext?.spanId,
        links: span.links.map((link) => `${link.context.traceId}/${link.context.spanId}`),
        linkStates: span.links.flatMap((link) => link.context.traceState?.serialize() ?? []),
        status: span.status,
        attributes: span.attributes,
        events: span.events,
      }));

  const allMetrics = async () =>
    (await reader.collect()).resourceMetrics.scopeMetrics.flatMap((scope) => scope.metrics);

  return { spans, allMetrics, reader };
}

export function stopSdk(): void {
  for (const api of [context, trace, metrics]) api.disable();
}

/** What a handler's own code does. */
export const ownSpan = (): void => trace.getTracer('app').startSpan('own').end();

export const linkTo = ({ traceId, id }: { traceId: string; id: string }) => `${traceId}/${id}`;
