import { createHash } from 'node:crypto';

/** Numbers from 0 up to 1 that depend on the seed alone, so timing cannot change who gets which. */
export function seeded(seed: string): () => number {
  let draws = 0;
  return () => createHash('sha256').update(`${seed}/${draws++}`).digest().readUInt32BE() / 2 ** 32;
}
