import { channel } from 'node:diagnostics_channel';
import type { HookonceError } from '../errors.ts';
import type { WebhookEvent } from '../event/event.ts';
import { isThenable } from '../lib/promises.ts';
import { warnOnce } from '../lib/warn-once.ts';
import type { DeliveryResult, Outcome, ReceiverOptions } from '../receiver/options.ts';
import type { Settings } from '../receiver/settings.ts';
import { createErrorLog } from './error-log.ts';

/** What the `hookonce:delivery` diagnostics channel gets for each delivery. */
export interface DeliveryMessage extends DeliveryResult {
  provider: string;
  namespace: string;
}

interface Observers {
  error(error: HookonceError): void;
  /** The time to pass to `result`, or `undefined` when nobody is listening. */
  start(): number | undefined;
  result(startedAt: number, outcome: Outcome, status: number, event?: WebhookEvent): void;
}

const deliveries = channel('hookonce:delivery');

export function createObservers(
  options: Pick<ReceiverOptions, 'onError' | 'onResult'>,
  { provider, namespace }: Settings,
): Observers {
  const onResult = options.onResult && contained('onResult', options.onResult);

  return {
    error: contained('onError', options.onError ?? createErrorLog(namespace)),
    start: () => (onResult || deliveries.hasSubscribers ? performance.now() : undefined),
    result(startedAt, outcome, status, event) {
      const result: DeliveryResult = {
        outcome,
        status,
        type: event?.type,
        key: event?.key,
        tenant: event?.tenant,
        durationMs: performance.now() - startedAt,
      };
      if (deliveries.hasSubscribers) {
        const message: DeliveryMessage = { provider: provider.name, namespace, ...result };
        deliveries.publish(message);
      }
      onResult?.(result);
    },
  };
}

function contained<Value>(name: string, hook: (value: Value) => unknown): (value: Value) => void {
  const warn = warnOnce('HOOKONCE_HOOK_FAILED', `\`${name}\` threw. Deliveries are not affected.`);
  return (value) => {
    try {
      const returned = hook(value);
      if (isThenable(returned)) returned.then(undefined, warn);
    } catch {
      warn();
    }
  };
}
