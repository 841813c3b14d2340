import { HookonceError, toHookonceError, withFacts } from '../errors.ts';
import { UNTYPED, type WebhookEvent } from '../event/event.ts';
import type { EventOrKey } from '../event/key.ts';
import { lacking } from '../event/read-events.ts';
import { createValidation, type Validation } from '../event/schemas.ts';
import type { VerifiedDelivery } from '../inbox/intake.ts';
import type { Rule } from '../lib/rules.ts';
import { createObservers } from '../observe/observers.ts';
import type { Ending } from '../observe/result.ts';
import { type Traced, type TracedDelivery, tracing } from '../observe/tracer.ts';
import { Admission } from '../run/admission.ts';
import type { App } from '../run/app.ts';
import type { Exchange } from '../run/exchange.ts';
import { HandlerSet, noHandler } from '../run/handler-set.ts';
import type { Lease } from '../run/lease.ts';
import { LeasedDelivery } from '../run/leased-delivery.ts';
import { linkHandlers } from '../run/record-keepers.ts';
import { Runner } from '../run/runner.ts';
import { type Answer, refusalAnswer, statusOfRefusal, successAnswer } from './answer.ts';
import { BodyShare } from './body-share.ts';
import { notPost } from './challenge.ts';
import { createForget } from './forget.ts';
import { openIntake } from './open-intake.ts';
import { type AnyOptions, toSettings } from './settings.ts';
import { Tally } from './tally.ts';
import { createRequestVerifier } from './verify-request.ts';

export interface Controls {
  /** Drops the record of a finished event, so that an operator's replay runs it again. */
  forget(eventOrKey: EventOrKey): Promise<void>;
  /** Refuses new deliveries with 503, and waits for running ones, up to `maxProcessingMs`. */
  close(): Promise<void>;
}

interface Pipeline<Request> {
  controls: Controls;
  open(): () => Promise<void>;
  /** The handlers of the `on` option, if it was given. With an inbox, an app that takes nothing. */
  handlers: App | undefined;
  verifyRequest: ReturnType<typeof createRequestVerifier<Request>>;
  validate: Validation;
  /** Resolves to the answer to send, or to `undefined` when the application has sent its own. */
  receive(exchange: Exchange<Request>, app: App): Promise<Answer | undefined>;
}

/**
 * Verify the request. Commit it to the inbox, or else for each of its events: claim, validate,
 * handle, settle. Then answer.
 */
export function createPipeline<Request>(
  options: AnyOptions<Request>,
  hostRules?: Record<string, Rule>,
): Pipeline<Request> {
  const settings = toSettings(options, hostRules);
  const { provider, namespace } = settings;
  const verifyRequest = createRequestVerifier(options, settings);
  const validate = createValidation(options.schemas);
  const endpoint = { provider: provider.name, namespace };
  const observers = createObservers(options, endpoint);
  const admission = new Admission(settings.maxInFlight);
  const runner = new Runner(settings, admission, observers.error);
  const linked = options.on === undefined ? undefined : linkHandlers(options.on);
  const intake = options.inbox && openIntake(options.inbox, settings, admission);

  async function receive(exchange: Exchange<Request>, app: App): Promise<Answer | undefined> {
    const share = new BodyShare();
    const { tracer } = tracing;
    try {
      if (!tracer) return await answer(exchange, app, share);
      return await tracer.delivery(endpoint, (traced) => answer(exchange, app, share, traced));
    } finally {
      share.release();
    }
  }

  async function answer(
    exchange: Exchange<Request>,
    app: App,
    share: BodyShare,
    traced?: TracedDelivery,
  ): Promise<Answer | undefined> {
    const startedAt = observers.start();
    const mayPass = exchange.method === 'POST' || (exchange.method && provider.challenge);
    const refusal = mayPass ? (intake ?? runner).refusal() : notPost();
    const verified =
      refusal ?? (await verifyRequest(exchange, exchange.request, share, intake?.hold));
    if (verified instanceof HookonceError) {
      refuse(startedAt, verified, app);
      if (traced) traced.ending = verified;
      await exchange.discardBody?.();
      return refusalAnswer(verified, settings);
    }
    if ('answer' in verified) {
      observers.ended(startedAt, 'ignored', verified.answer.status, { tenant: verified.tenant });
      return verified.answer;
    }

    const { events, unreadable = [], shape } = verified;
    if (traced) Object.assign(verified, { trace: traced.trace } satisfies Traced);
    const kept = intake && events.length > 0 && (await intake.accept(verified));
    if (unreadable.length > 0) intake?.hold?.(verified, true);
    const tally = new Tally();
    for (const [index, event] of events.entries()) {
      const ending = kept
        ? (kept[index] as Ending)
        : (tally.refusal ?? (await handle(event, verified, exchange, app)));
      if (typeof ending !== 'string') refuse(startedAt, withFacts(ending, event), app);
      else observers.ended(startedAt, ending, app.status ?? shape?.status ?? 200, event);
      tally.add(ending);
    }
    if (events.length + unreadable.length === 0) {
      observers.ended(startedAt, 'ignored', shape?.status ?? 200, { tenant: verified.tenant });
    }
    for (const error of unreadable) {
      refuse(startedAt, error, app);
      tally.add(error);
    }

    const { overall } = tally;
    if (traced) traced.ending = overall;
    if (app.status !== undefined) return undefined;
    return typeof overall === 'string'
      ? successAnswer(overall, shape)
      : refusalAnswer(overall, settings);
  }

  function refuse(startedAt: number | undefined, error: HookonceError, app: App): void {
    observers.ended(startedAt, error, app.status ?? statusOfRefusal(error.code, settings));
    intake?.countRefusal(error);
  }

  function handle(
    event: WebhookEvent,
    verified: VerifiedDelivery & Traced,
    exchange: Exchange<Request>,
    app: App,
  ): Promise<Ending> {
    if (!app.takes(event)) return skip(event, app).catch(toHookonceError);

    async function run(lease: Lease): Promise<Ending> {
      const ending = await app.run(event, () => {
        exchange.expose?.(event);
        return new LeasedDelivery(verified, lease);
      });
      return busyCauseOf(ending) ?? ending;
    }

    // The claim comes first, so that a finished event is a duplicate whatever its schema says today.
    return runner.run(event, (lease) => {
      const { tracer } = tracing;
      if (!tracer) return run(lease);
      const [handler, { trace }, { signal }] = [app.routeOf(event.type), verified, lease];
      return tracer.attempt(
        { runner: 'receiver', destination: namespace, event, handler, trace, signal },
        () => run(lease),
      );
    });
  }

  async function skip(event: WebhookEvent, app: App): Promise<Ending> {
    // The type is more likely in another place than absent, and then every event would be dropped.
    if (event.type === UNTYPED && !app.lists(UNTYPED)) return lacking('type', provider);
    const [type] = app.typesOf(event);
    await validate(event);
    const isAwaited = settings.unhandled === 'retry' && event.type !== provider.pingType;
    return isAwaited && type !== undefined ? noHandler(type) : 'ignored';
  }

  return {
    controls: {
      forget: intake ? refuseToForget : createForget(settings, linked?.forgetters ?? []),
      close: () => admission.close().then(intake?.flush),
    },
    open() {
      const close = admission.open();
      return () => close().then(intake?.flush);
    },
    handlers: (intake || linked) && new HandlerSet(linked?.handlers ?? new Map(), { validate }),
    verifyRequest,
    validate,
    receive,
  };
}

/** A handler that met a full queue or pool has not failed: the sender is asked to come back. */
function busyCauseOf(ending: Ending): HookonceError | undefined {
  if (typeof ending === 'string' || !(ending.cause instanceof HookonceError)) return undefined;
  const { code } = ending.cause;
  return code === 'queue_unavailable' || code === 'overloaded' ? ending.cause : undefined;
}

async function refuseToForget(): Promise<void> {
  throw new TypeError(
    'Hookonce: an inbox has no forget(). To run an event again, call inbox.replay({ key }).',
  );
}
