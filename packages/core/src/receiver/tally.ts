import { HookonceError } from '../errors.ts';
import type { Ending, Success } from '../observe/result.ts';

// Each can take `storeTimeoutMs`, and a batch may have thousands of events.
const MAX_STORE_FAILURES = 3;
const LEAST_TO_MOST_DONE: readonly Success[] = ['ignored', 'duplicate', 'accepted', 'processed'];

/** Sums up the endings of a delivery's events. */
export class Tally {
  /** The first failure, so that the sender retries. Without one, the most that was done. */
  overall: Ending = 'ignored';
  #storeFailures = 0;

  add(ending: Ending): void {
    const isSuccess = typeof ending === 'string';
    this.#storeFailures =
      !isSuccess && ending.code === 'store_unavailable' ? this.#storeFailures + 1 : 0;
    if (typeof this.overall !== 'string') return;
    if (
      !isSuccess ||
      LEAST_TO_MOST_DONE.indexOf(ending) > LEAST_TO_MOST_DONE.indexOf(this.overall)
    ) {
      this.overall = ending;
    }
  }

  /** The ending for the next event, if it is not worth trying. */
  get refusal(): HookonceError | undefined {
    if (this.#storeFailures < MAX_STORE_FAILURES) return undefined;
    return new HookonceError(
      'store_unavailable',
      "The store keeps failing, so the rest of this batch is left for the sender's retry.",
    );
  }
}
