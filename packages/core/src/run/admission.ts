import { HookonceError } from '../errors.ts';

const HOLD_BACK_MS = 1_000;
const MIN_HELD_AT = 100;

/** Counts the deliveries that are running, and refuses new ones when full or closed. */
export class Admission {
  readonly #maxInFlight: number;
  #running = 0;
  #heldBack: { at: number; until: number } | undefined;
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
    if (this.#isHeldBack()) {
      return new HookonceError(
        'overloaded',
        'Deliveries arrive faster than `once` or the queue takes them. The sender will retry.',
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

  /** A handler was refused as overloaded. More would be too, each after the cost of a claim. */
  holdBack(): void {
    const at = Math.max(this.#running - 1, MIN_HELD_AT);
    this.#heldBack = { at, until: performance.now() + HOLD_BACK_MS };
  }

  #isHeldBack(): boolean {
    const held = this.#heldBack;
    return held !== undefined && this.#running >= held.at && performance.now() < held.until;
  }

  close(): Promise<void> {
    this.#closed ??= new Promise((resolve) => {
      this.#onIdle = resolve;
      if (this.#running === 0) resolve();
    });
    return this.#closed;
  }
}
