import type { MaybePromise } from '../lib/promises.ts';

export type ClaimResult = 'claimed' | 'in_flight' | 'done';

/** The last argument of a receiver's calls. A store may ignore it. */
export interface StoreCall {
  /** After this, the receiver no longer waits, and the store should drop the call. */
  timeoutMs: number;
}

/**
 * Remembers which events are running and which are finished. Each call is atomic, and expiry
 * follows the store's own clock. The receiver's keys are at most 512 printable ASCII characters.
 */
export interface Store {
  /** Takes the key for `token`, unless a finished record or another token's live claim holds it. */
  claim(key: string, token: string, leaseMs: number, call?: StoreCall): MaybePromise<ClaimResult>;
  /** Extends the live claim that `token` holds. False if it holds none. */
  renew(key: string, token: string, leaseMs: number, call?: StoreCall): MaybePromise<boolean>;
  /** Records the key as finished, whoever holds it: work that succeeded is done. */
  complete(key: string, retentionMs: number, call?: StoreCall): MaybePromise<void>;
  /** Drops the claim, if `token` holds it. */
  release(key: string, token: string, call?: StoreCall): MaybePromise<void>;
  /** Drops a finished record, and leaves a claim alone. */
  forget(key: string, call?: StoreCall): MaybePromise<void>;
  /** Called when a call has had no answer for seconds, to replace a connection that went silent. */
  reconnect?(): unknown;
}

export const DEFAULT_RETENTION_MS: number = 31 * 24 * 60 * 60 * 1000;
