import type { MaybePromise } from '../lib/promises.ts';

export type ClaimResult = 'claimed' | 'in_flight' | 'done';

/**
 * Remembers which events are running and which are finished. Each call is atomic, and expiry
 * follows the store's own clock. The receiver's keys are at most 512 printable ASCII characters.
 */
export interface Store {
  /** Takes the key for `token`, unless a live claim or a finished record holds it. */
  claim(key: string, token: string, leaseMs: number): MaybePromise<ClaimResult>;
  /** Extends the live claim that `token` holds. False if it holds none. */
  renew(key: string, token: string, leaseMs: number): MaybePromise<boolean>;
  /** Records the key as finished, whoever holds it: work that succeeded is done. */
  complete(key: string, retentionMs: number): MaybePromise<void>;
  /** Drops the claim, if `token` holds it. */
  release(key: string, token: string): MaybePromise<void>;
  /** Drops a finished record, and leaves a claim alone. */
  forget(key: string): MaybePromise<void>;
}

export const DEFAULT_RETENTION_MS: number = 31 * 24 * 60 * 60 * 1000;
