import { HookonceError } from '../errors.ts';

/** Counts the deliveries that are running, and refuses new ones when full or closed. */
export class Admission {
  readonly #maxInFlight: number;
  #running = 0;
  #closed: Promise<void> | undefined;
  #onIdle: (() => void) | undefined;

  constructor(maxInFlight: number) {
    this.#maxInFlight = maxInFlight;
  }

  refusal(): HookonceError | undefined {
    if (this.#closed) {
      return new HookonceError(
        'shutting_down',
        'The receiver is closed. The sender will retry, and another process can answer.',
      );
    }
    if (this.#running < this.#maxInFlight) return undefined;
    return new HookonceError(
      'overloaded',
      `${this.#maxInFlight} deliveries are running, which is \`maxInFlight\`. The sender will ` +
        'retry. If this lasts, find what the handlers are waiting for.',
    );
  }

  /** Counts a delivery as running until the returned function is first called. */
  enter(): () => void {
    let hasLeft = false;
    this.#running++;
    return () => {
      if (!hasLeft && --this.#running === 0) this.#onIdle?.();
      hasLeft = true;
    };
  }

  close(): Promise<void> {
    this.#closed ??= new Promise((resolve) => {
      this.#onIdle = resolve;
      if (this.#running === 0) resolve();
    });
    return this.#closed;
  }
}
