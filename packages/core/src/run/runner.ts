import { randomUUID } from 'node:crypto';
import { HookonceError } from '../errors.ts';
import type { Verdict } from '../receiver/answer.ts';
import type { Settings } from '../receiver/settings.ts';
import type { Admitted } from '../receiver/verify-request.ts';
import { GuardedStore } from './guarded-store.ts';
import type { Delivery } from './handlers.ts';
import { Lease } from './lease.ts';
import { LeasedDelivery } from './leased-delivery.ts';

/** The application's part of a delivery. */
export type Work = (delivery: Delivery) => Promise<Verdict>;

/** The second half of a delivery: claim, handle, settle. */
export class Runner {
  readonly #settings: Settings;
  readonly #store: GuardedStore;
  readonly #report: (error: HookonceError) => void;
  #running = 0;
  #closed: Promise<void> | undefined;
  #onIdle: (() => void) | undefined;

  constructor(settings: Settings, report: (error: HookonceError) => void) {
    this.#settings = settings;
    this.#store = new GuardedStore(settings);
    this.#report = report;
  }

  /** The refusal for a delivery that comes after `close()`. */
  refusalIfClosed(key?: string): HookonceError | undefined {
    if (!this.#closed) return undefined;
    const message =
      'The receiver is closed. The sender will retry, and another process can answer.';
    return new HookonceError('shutting_down', message, { key });
  }

  async run(admitted: Admitted, work: Work): Promise<Verdict> {
    const { key } = admitted.event;
    const refusal = this.refusalIfClosed(key);
    if (refusal) return { outcome: refusal };

    const token = randomUUID();
    const leave = this.#enter();
    try {
      const claim = await this.#store.claim(key, token);
      if (claim === 'done') return { outcome: 'duplicate' };
      if (claim === 'in_flight') return { outcome: inFlight(key) };
      if (claim !== 'claimed') return { outcome: claim };

      const lease = new Lease(this.#settings, key, {
        renew: () => this.#store.renew(key, token),
        report: this.#report,
        onTimeUp: leave,
      });
      const verdict = await work(new LeasedDelivery(admitted, lease)).catch(
        (thrown): Verdict => ({ outcome: handlerFailure(thrown, key) }),
      );
      lease.end();

      const settled =
        verdict.outcome === 'processed'
          ? this.#store.complete(key)
          : this.#store.release(key, token);
      // The application's result stands, even if the store cannot be told of it.
      await settled.catch(this.#report);
      return verdict;
    } finally {
      leave();
    }
  }

  forget(key: string): Promise<void> {
    return this.#store.forget(key);
  }

  close(): Promise<void> {
    this.#closed ??= new Promise((resolve) => {
      this.#onIdle = resolve;
      if (this.#running === 0) resolve();
    });
    return this.#closed;
  }

  /** Counts a delivery as running until the returned function is first called. */
  #enter(): () => void {
    let hasLeft = false;
    this.#running++;
    return () => {
      if (!hasLeft && --this.#running === 0) this.#onIdle?.();
      hasLeft = true;
    };
  }
}

function inFlight(key: string): HookonceError {
  return new HookonceError(
    'event_in_flight',
    'Another copy of this event is running, and the sender will retry. If this is frequent, the ' +
      "handler outlasts the sender's timeout: move its work to a queue.",
    { key },
  );
}

function handlerFailure(cause: unknown, key: string): HookonceError {
  if (cause instanceof HookonceError && cause.code === 'queue_unavailable') return cause;
  return new HookonceError(
    'handler_failed',
    "The handler threw, so the sender's retry will run it again. See `cause`.",
    { cause, key },
  );
}
