import { HookonceError } from '../errors.ts';
import { type EventOrKey, keyOf } from '../event/key.ts';
import type { Rule } from '../lib/check-options.ts';
import { createObservers } from '../observe/observers.ts';
import type { Exchange } from '../request/exchange.ts';
import { linkRecordKeepers } from '../run/handlers.ts';
import type { Mode } from '../run/modes.ts';
import { Runner } from '../run/runner.ts';
import { type Answer, toAnswer, type Verdict } from './answer.ts';
import { type AnyOptions, type Settings, toSettings } from './settings.ts';
import { type Admit, createAdmit, type TurnedAway } from './verify-request.ts';

export interface Controls {
  /** Drops the record of a finished event, so that an operator's replay runs it again. */
  forget(eventOrKey: EventOrKey): Promise<void>;
  /** Refuses new deliveries with 503, and waits for running ones, up to `maxProcessingMs`. */
  close(): Promise<void>;
}

interface Pipeline<Request> {
  settings: Settings;
  controls: Controls;
  admit: Admit<Request>;
  /** Resolves to the answer to send, or to `undefined` when the application has sent its own. */
  receive(exchange: Exchange<Request>, mode: Mode<Request>): Promise<Answer | undefined>;
}

/** check headers -> read bytes -> verify -> parse -> claim -> handle -> settle -> answer */
export function createPipeline<Request>(
  options: AnyOptions<Request>,
  hostRules?: Record<string, Rule>,
): Pipeline<Request> {
  const settings = toSettings(options, hostRules);
  const admit = createAdmit(options, settings);
  const observers = createObservers(options, settings);
  const runner = new Runner(settings, observers.error);
  const handlersToTell = linkRecordKeepers(options.on);

  function turnAway(method: string | undefined): TurnedAway | undefined {
    const outcome = method === 'POST' ? runner.refusalIfClosed() : notPost();
    return outcome && { outcome };
  }

  return {
    settings,
    admit,
    controls: {
      async forget(eventOrKey) {
        const key = keyOf(eventOrKey);
        // The store goes last: until then a replay is answered as the duplicate that it still is.
        for (const forget of handlersToTell) await forget(key);
        await runner.forget(key);
      },
      close: () => runner.close(),
    },
    async receive(exchange, mode) {
      const startedAt = observers.start();
      const admission =
        turnAway(exchange.method) ??
        (await admit(exchange.headers, exchange.body, exchange.request));

      let verdict: Verdict;
      if (admission.outcome === undefined) {
        const work = mode(admission.event, exchange);
        verdict = typeof work === 'function' ? await runner.run(admission, work) : work;
      } else {
        verdict = admission;
      }

      const { outcome, appStatus } = verdict;
      const answer = toAnswer(verdict, settings);
      if (typeof outcome !== 'string') observers.error(outcome);
      if (startedAt !== undefined) {
        const name = typeof outcome === 'string' ? outcome : outcome.code;
        observers.result(startedAt, name, appStatus ?? answer.status, admission.event);
      }
      return appStatus === undefined ? answer : undefined;
    },
  };
}

function notPost(): HookonceError {
  return new HookonceError(
    'method_not_allowed',
    'Deliveries must be POST. If the provider sent this one, look for a redirect on the way here.',
  );
}
