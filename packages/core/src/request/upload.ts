import { HookonceError } from '../errors.ts';
import type { BodyLimits } from './body.ts';

export const DEFAULT_MAX_UNVERIFIED_BYTES: number = 128 * 1024 * 1024;

/** After this many chunks, a reader lets the event loop run. */
export const CHUNKS_PER_TURN = 4_096;

const MIN_BLOCK_BYTES = 2 * 1024;
const MAX_BLOCK_BYTES = 64 * 1024;

// Of every endpoint, because they all draw on the memory of one process.
const uploads = new Set<Upload>();
let heldBytes = 0;

interface Reader {
  /** Gets the bytes in order. A block ends as soon as the body is over `maxBodyBytes`. */
  onBlock(block: Buffer): void;
  /** The reader must let go of its blocks. */
  onEvicted(refusal: HookonceError): void;
}

/**
 * A body that is arriving, and that anyone may have sent. Its chunks are copied into blocks, since
 * a chunk of one byte weighs hundreds, and the blocks count against a budget.
 */
export class Upload {
  readonly #limits: BodyLimits;
  readonly #reader: Reader;
  readonly #startedAt = performance.now();
  #block: Buffer | undefined;
  #filled = 0;
  #bytes = 0;

  constructor(limits: BodyLimits, reader: Reader) {
    this.#limits = limits;
    this.#reader = reader;
    uploads.add(this);
  }

  add(chunk: Uint8Array): void {
    for (let offset = 0; offset < chunk.length && uploads.has(this); ) {
      const block = this.#block ?? this.#startBlock();
      if (!block) return;
      const count = Math.min(chunk.length - offset, block.length - this.#filled);
      block.set(
        count === chunk.length ? chunk : chunk.subarray(offset, offset + count),
        this.#filled,
      );
      offset += count;
      this.#filled += count;
      if (this.#filled === block.length) this.flush();
    }
  }

  /** Hands over the block that is being filled. */
  flush(): void {
    const block = this.#block?.subarray(0, this.#filled);
    this.#block = undefined;
    this.#filled = 0;
    if (block) this.#reader.onBlock(block);
  }

  /** Returns its share of the budget, and takes no more chunks. */
  close(): void {
    if (uploads.delete(this)) heldBytes -= this.#bytes;
    this.#block = undefined;
  }

  #startBlock(): Buffer | undefined {
    const { maxBodyBytes, maxUnverifiedBytes = DEFAULT_MAX_UNVERIFIED_BYTES } = this.#limits;
    const usual = Math.min(Math.max(this.#bytes, MIN_BLOCK_BYTES), MAX_BLOCK_BYTES);
    const size = Math.min(usual, maxBodyBytes + 1 - this.#bytes);
    if (size <= 0) return undefined;
    this.#bytes += size;
    heldBytes += size;
    // One body of the largest size always fits.
    const budget = Math.max(maxUnverifiedBytes, maxBodyBytes + 1);
    while (heldBytes > budget && uploads.has(this)) Upload.#evictCostliest(budget);
    if (uploads.has(this)) this.#block = Buffer.allocUnsafeSlow(size);
    return this.#block;
  }

  // A genuine delivery is small or quick, and usually both. One that hoards memory is neither.
  static #evictCostliest(budget: number): void {
    const now = performance.now();
    const cost = (upload: Upload): number => upload.#bytes * (now - upload.#startedAt + 1);
    const victim = [...uploads].reduce((worst, each) => (cost(each) > cost(worst) ? each : worst));
    victim.close();
    victim.#reader.onEvicted(
      new HookonceError(
        'overloaded',
        `Unverified uploads fill the ${budget} bytes of \`maxUnverifiedBytes\`, so the largest and ` +
          'slowest one was dropped. If these are real deliveries, raise that limit.',
      ),
    );
  }
}
