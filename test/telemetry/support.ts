import { createReceiver, defineProvider, timestampedHmac } from '@hookonce/core';
import { signDelivery } from '@hookonce/core/testing';
import { instrument } from '@hookonce/opentelemetry';
import { onTestFinished } from 'vitest';
import { startSdk, stopSdk } from './sdk.ts';

export const namespace = 'contracts';
export const OUTCOME = 'messaging.hookonce.outcome';
export const signing = {
  provider: defineProvider({
    name: 'acme',
    scheme: timestampedHmac({ header: 'Signature' }),
    id: 'id',
    type: 'type',
    subject: 'subject',
  }),
  secret: 'private-secret',
};

export const deliveryOf = (id, fields = {}) =>
  signDelivery({ ...signing, body: JSON.stringify({ id, type: 'paid', ...fields }) });

/** Returns a function that sends an id or a request, and resolves to the answer's status or code. */
export function senderTo(options) {
  const { handle } = createReceiver({ ...signing, namespace, onError() {}, ...options });
  return async (what, fields?) => {
    const answer = await handle(typeof what === 'string' ? deliveryOf(what, fields) : what);
    const { status, code } = JSON.parse(answer.body);
    return status ?? code;
  };
}

export function sdk(processor?) {
  onTestFinished(stopSdk);
  const started = startSdk(processor);
  const metric = async (name) =>
    (await started.allMetrics()).find(({ descriptor }) => descriptor.name === name);
  return {
    ...started,
    metric,
    /** A metric's values or counts, by these attributes. */
    async by(name, ...attributes) {
      const sums = {};
      for (const point of (await metric(name))?.dataPoints ?? []) {
        const key = attributes.map((attribute) => point.attributes[attribute]).join(' ');
        sums[key] = (sums[key] ?? 0) + (point.value.count ?? point.value);
      }
      return sums;
    },
  };
}

export function instrumented(options?) {
  const instrumentation = instrument(options);
  onTestFinished(instrumentation.close);
  return instrumentation;
}
