// What may be a metric's attribute: each of these has as many values as the app's own code has.
import type { Outcome } from '@hookonce/core';
import type { Ending, TracedAttempt } from '@hookonce/core/internal';
import type { Attributes } from '@opentelemetry/api';

const NO_FAILURE: readonly Outcome[] = [
  'processed',
  'accepted',
  'duplicate',
  'ignored',
  'retry_later',
];

export const outcomeOf = (ending: Ending): Outcome =>
  typeof ending === 'string' ? ending : ending.code;

export const isFailure = (outcome: Outcome): boolean => !NO_FAILURE.includes(outcome);

export function ofOutcome(outcome: Outcome): Attributes {
  return {
    'messaging.hookonce.outcome': outcome,
    ...(isFailure(outcome) && { 'error.type': outcome }),
  };
}

export function ofQueue(system: string, name: string, consumer?: string): Attributes {
  return {
    'messaging.system': system,
    'messaging.destination.name': name,
    ...(consumer !== undefined && { 'messaging.consumer.group.name': consumer }),
  };
}

export function ofDelivery(namespace: string): Attributes {
  return {
    ...ofQueue('hookonce', namespace),
    'messaging.operation.name': 'deliver',
    'messaging.operation.type': 'send',
  };
}

export function ofAttempt({
  runner,
  destination,
  consumer,
}: Pick<TracedAttempt, 'runner' | 'destination' | 'consumer'>): Attributes {
  return {
    ...ofQueue(runner === 'bullmq' ? 'bullmq' : 'hookonce', destination, consumer),
    'messaging.operation.name': 'process',
    'messaging.operation.type': 'process',
  };
}
