import { HookonceError } from '../errors.ts';
import { backgroundTimer } from '../lib/background-timer.ts';

export interface LeaseSettings {
  leaseMs: number;
  maxProcessingMs: number;
}

interface LeaseHolder {
  renew(): Promise<boolean>;
  report(error: HookonceError): void;
  onTimeUp(): void;
}

export const DEFAULT_LEASE_MS = 30_000;
export const DEFAULT_MAX_PROCESSING_MS = 300_000;

// So one renewal can fail, and the next still comes in time.
const RENEWALS_PER_LEASE = 3;

/** Keeps a claim alive while its handler runs, and tells the handler when it no longer is. */
export class Lease {
  readonly #settings: LeaseSettings;
  readonly #holder: LeaseHolder;
  readonly #startedAt = performance.now();
  #confirmedAt: number;
  #state: 'held' | 'lost' | 'ended' = 'held';
  #timer: NodeJS.Timeout | undefined;
  // Made on demand: most handlers never look, and a signal costs more than the rest of a lease.
  #controller: AbortController | undefined;

  constructor(settings: LeaseSettings, holder: LeaseHolder, claimedAt?: number) {
    this.#settings = settings;
    this.#holder = holder;
    this.#confirmedAt = claimedAt ?? this.#startedAt;
    this.#schedule(this.#startedAt);
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  end(): void {
    this.#state = 'ended';
    clearTimeout(this.#timer);
  }

  #schedule(now: number): void {
    const { leaseMs, maxProcessingMs } = this.#settings;
    const delayMs = Math.min(
      leaseMs / RENEWALS_PER_LEASE,
      maxProcessingMs - (now - this.#startedAt),
    );
    this.#timer = backgroundTimer(() => this.#tick(), Math.ceil(delayMs));
  }

  #tick(): void {
    const now = performance.now();
    const { leaseMs, maxProcessingMs } = this.#settings;
    if (now - this.#startedAt >= maxProcessingMs) {
      this.end();
      this.#abort(
        'processing_timeout',
        `The handler has run for ${maxProcessingMs} ms, so its lease is no longer renewed and a ` +
          'retry may run at the same time. Move slow work to an inbox, or raise `maxProcessingMs`.',
      );
      this.#holder.onTimeUp();
      return;
    }
    this.#schedule(now);
    if (now - this.#confirmedAt >= leaseMs) this.#lose();
    if (this.#state === 'held') void this.#renew(now);
  }

  async #renew(sentAt: number): Promise<void> {
    try {
      if (await this.#holder.renew()) this.#confirmedAt = Math.max(this.#confirmedAt, sentAt);
      else this.#lose();
    } catch (error) {
      if (this.#state === 'held') this.#holder.report(error as HookonceError);
    }
  }

  #lose(): void {
    if (this.#state !== 'held') return;
    this.#state = 'lost';
    this.#abort(
      'lease_lost',
      'The lease ended while the handler ran, so a retry may run at the same time. Check the ' +
        'store, and raise `leaseMs` if the handler blocks the event loop.',
    );
  }

  #abort(code: 'lease_lost' | 'processing_timeout', message: string): void {
    const reason = new HookonceError(code, message);
    this.#controller ??= new AbortController();
    this.#holder.report(reason);
    this.#controller.abort(reason);
  }
}
