import type { DeliveryMessage } from '@hookonce/core';
import { ofAttempt, ofDelivery, ofOutcome } from './attributes.ts';
import { instruments } from './instruments.ts';

/** Results also show what has no span: each event of a batch, and an attempt whose worker died. */
export function countResult({
  namespace,
  consumer,
  outcome,
  attempt,
  state,
}: DeliveryMessage): void {
  const { sent, consumed } = instruments();
  if (attempt === undefined) {
    sent.add(1, { ...ofDelivery(namespace), ...ofOutcome(outcome) });
    return;
  }
  consumed.add(1, {
    ...ofAttempt({ runner: 'inbox', destination: namespace, consumer }),
    ...ofOutcome(outcome),
    ...(state && { 'messaging.hookonce.state': state }),
  });
}
