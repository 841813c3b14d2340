import {
  type Counter,
  type Histogram,
  type MeterProvider,
  metrics,
  type Tracer,
  trace,
} from '@opentelemetry/api';

export const SCOPE = '@hookonce/opentelemetry';

// The conventions' boundaries, in seconds. A handler may take minutes, and a backlog days.
const QUICK = [0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10];
const HANDLING = [...QUICK, 30, 60, 300];
const WAITING = [...HANDLING, 900, 3_600, 21_600, 86_400];

interface Instruments {
  sent: Counter;
  consumed: Counter;
  deliveryDuration: Histogram;
  queueDuration: Histogram;
  processDuration: Histogram;
}

const byProvider = new WeakMap<MeterProvider, Instruments>();

export const tracer = (): Tracer => trace.getTracer(SCOPE);

/** Looked up at each use, because those that are made before the SDK starts never record. */
export function instruments(): Instruments {
  const provider = metrics.getMeterProvider();
  const known = byProvider.get(provider);
  if (known) return known;
  const made = createInstruments(provider);
  byProvider.set(provider, made);
  return made;
}

function createInstruments(provider: MeterProvider): Instruments {
  const meter = provider.getMeter(SCOPE);
  const counter = (name: string, description: string): Counter =>
    meter.createCounter(name, { description, unit: '{message}' });
  const seconds = (name: string, description: string, boundaries: number[]): Histogram =>
    meter.createHistogram(name, {
      description,
      unit: 's',
      advice: { explicitBucketBoundaries: boundaries },
    });

  return {
    sent: counter('messaging.client.sent.messages', 'Events delivered, and requests refused.'),
    consumed: counter('messaging.client.consumed.messages', 'Attempts at an event.'),
    deliveryDuration: seconds(
      'messaging.client.operation.duration',
      'Time to answer a delivery.',
      QUICK,
    ),
    queueDuration: seconds(
      'messaging.hookonce.queue.duration',
      'Time from the queueing of an event to its first attempt.',
      WAITING,
    ),
    processDuration: seconds('messaging.process.duration', 'Time in a handler.', HANDLING),
  };
}
