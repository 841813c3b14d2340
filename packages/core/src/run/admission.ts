import { HookonceError } from '../errors.ts';

const HOLD_BACK_MS = 1_000;
const MIN_HELD_AT = 100;

interface Drain {
  /** The number of the last delivery to wait for. */
  upTo: number;
  left: number;
  end(): void;
}

/** Counts the deliveries that are running, and refuses new ones when full or closed. */
export class Admission {
  readonly #maxInFlight: number;
  #running = 0;
  #heldBack: { at: number; until: number } | undefined;
  #entered = 0;
  #isClosed = false;
  /** How many apps serve this receiver, once any has said so. */
  #apps: number | undefined;
  readonly #drains = new Set<Drain>();

  constructor(maxInFlight: number) {
    this.#maxInFlight = maxInFlight;
  }

  refusal(): HookonceError | undefined {
    if (this.#isClosed || this.#apps === 0) {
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
    const number = ++this.#entered;
    this.#running++;
    return () => {
      if (hasLeft) return;
      hasLeft = true;
      this.#running--;
      for (const drain of this.#drains) {
        if (number <= drain.upTo && --drain.left === 0) drain.end();
      }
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
    this.#isClosed = true;
    return this.#drain();
  }

  /** Counts an app until the returned function is first called. With none left, it is closed. */
  open(): () => Promise<void> {
    let drained: Promise<void> | undefined;
    this.#apps = (this.#apps ?? 0) + 1;
    return () => {
      if (!drained) (this.#apps as number)--;
      drained ??= this.#drain();
      return drained;
    };
  }

  /** Waits for the deliveries that are running now. Another app may go on adding others. */
  async #drain(): Promise<void> {
    if (this.#running === 0) return;
    const drain: Drain = { upTo: this.#entered, left: this.#running, end() {} };
    await new Promise<void>((resolve) => {
      drain.end = resolve;
      this.#drains.add(drain);
    });
    this.#drains.delete(drain);
  }
}
