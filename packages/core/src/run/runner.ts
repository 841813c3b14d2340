import { randomUUID } from 'node:crypto';
import { HookonceError, toHookonceError, withFacts } from '../errors.ts';
import type { WebhookEvent } from '../event/event.ts';
import type { Ending } from '../observe/result.ts';
import { GuardedStore, type StoreSettings } from './guarded-store.ts';
import { Lease, type LeaseSettings } from './lease.ts';

/** Runs each event once: claim, work under a lease, settle. */
export class Runner {
  readonly #settings: LeaseSettings;
  readonly #store: GuardedStore;
  readonly #report: (error: HookonceError) => void;
  #running = 0;
  #closed: Promise<void> | undefined;
  #onIdle: (() => void) | undefined;

  constructor(settings: StoreSettings & LeaseSettings, report: (error: HookonceError) => void) {
    this.#settings = settings;
    this.#store = new GuardedStore(settings);
    this.#report = report;
  }

  /** The refusal for a delivery that comes after `close()`. */
  refusalIfClosed(): HookonceError | undefined {
    if (!this.#closed) return undefined;
    const message =
      'The receiver is closed. The sender will retry, and another process can answer.';
    return new HookonceError('shutting_down', message);
  }

  async run(event: WebhookEvent, work: (lease: Lease) => Promise<Ending>): Promise<Ending> {
    const refusal = this.refusalIfClosed();
    if (refusal) return refusal;

    const { key } = event;
    const token = randomUUID();
    const report = (error: HookonceError): void => this.#report(withFacts(error, event));
    const leave = this.#enter();
    try {
      const claim = await this.#store.claim(key, token);
      if (claim === 'done') return 'duplicate';
      if (claim === 'in_flight') return inFlight();
      if (claim !== 'claimed') return claim;

      const lease = new Lease(this.#settings, {
        renew: () => this.#store.renew(key, token),
        report,
        onTimeUp: leave,
      });
      const ending = await work(lease).catch(toHookonceError);
      lease.end();

      const settled =
        ending === 'processed' ? this.#store.complete(key) : this.#store.release(key, token);
      // The application's result stands, even if the store cannot be told of it.
      await settled.catch(report);
      return ending;
    } finally {
      leave();
    }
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

function inFlight(): HookonceError {
  return new HookonceError(
    'event_in_flight',
    'Another copy of this event is running, and the sender will retry. If this is frequent, the ' +
      "handler outlasts the sender's timeout: move its work to a queue.",
  );
}
