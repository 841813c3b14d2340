import { isJsonObject } from '../../lib/json.ts';
import { nextTurn } from '../../lib/next-turn.ts';
import { unlessAborted } from '../../lib/promises.ts';
import { RecentSet } from '../../lib/recent-set.ts';
import { aName } from '../../lib/rules.ts';
import { countChanges } from '../admin/actions.ts';
import { erasedAmong, printOf, toClaim } from '../held/prints.ts';
import { keptAmong } from '../held/rows.ts';
import { type Entry, toArrival } from '../log/accept.ts';
import type { Arrival } from '../storage.ts';
import type { PulledEvent, RecoveryApi, RecoverySearch, ResendableEvent } from './api.ts';
import { type Keeping, keep } from './keep.ts';
import { knownIds } from './known.ts';
import { listingOf } from './listing.ts';
import type { Owner } from './owner.ts';
import { createPayloadReader } from './read.ts';
import { checkRetention } from './window.ts';

/** After a dry run, `added` and `resent` are what a real one would do. */
export interface RecoverResult {
  /** The events that the provider listed for that time and those types. */
  found: number;
  /** Those that the inbox lacked, and now has. */
  added: number;
  /** Those that the inbox lacked, and the provider was asked to deliver again. */
  resent: number;
}

interface Page {
  arrivals: Arrival[];
  /** Of each arrival's event. */
  prints: string[];
  resendable: ResendableEvent[];
  bytes: number;
}

const PAGE_EVENTS = 100;
const PAGE_BYTES = 2 * 1024 * 1024;
// A provider may list an event once for each attempt.
const MAX_REMEMBERED = 10_000;
const MAX_REFUSALS_IN_A_ROW = 3;

const emptyPage = (): Page => ({ arrivals: [], prints: [], resendable: [], bytes: 0 });
const refOf = ({ events }: Arrival): string => events[0]?.ref as string;

/** One run of `recover`. It holds one page of events at a time. */
export class Recovery {
  readonly result: RecoverResult = { found: 0, added: 0, resent: 0 };
  readonly #keeping: Keeping;
  readonly #owner: Owner;
  readonly #api: RecoveryApi;
  readonly #search: RecoverySearch;
  readonly #isDry: boolean;
  readonly #read: (pulled: PulledEvent, what: string) => Entry;
  readonly #seen = new RecentSet<string>(MAX_REMEMBERED);
  #page = emptyPage();
  #failure: { error: unknown } | undefined;
  #refusalsInARow = 0;

  constructor(
    keeping: Keeping,
    owner: Owner,
    api: RecoveryApi,
    search: RecoverySearch,
    isDry: boolean,
  ) {
    this.#keeping = keeping;
    this.#owner = owner;
    this.#api = api;
    this.#search = search;
    this.#isDry = isDry;
    this.#read = createPayloadReader(api.provider, owner, 'recovered');
  }

  /** Resolves to how many events it has got back. */
  async run(actionId: number | null): Promise<number> {
    const { signal } = this.#search;
    let place = 0;
    try {
      for await (const sent of listingOf(this.#api, this.#search)) {
        signal?.throwIfAborted();
        try {
          this.#take(sent, `Item ${++place} of the client's list`);
        } catch (error) {
          this.#putOff(error);
        }
        const { arrivals, resendable, bytes } = this.#page;
        if (arrivals.length + resendable.length < PAGE_EVENTS && bytes < PAGE_BYTES) continue;
        await this.#settle(actionId);
        await nextTurn();
      }
    } catch (error) {
      // What was listed before the failure is worth having. The first error says what went wrong.
      await this.#settle(actionId).catch(() => {});
      throw error;
    }
    await this.#settle(actionId);
    if (this.#failure) throw this.#failure.error;
    return this.result.added + this.result.resent;
  }

  #take(sent: PulledEvent | ResendableEvent, what: string): void {
    if (!isJsonObject(sent as unknown)) throw new TypeError(`Hookonce: ${what} is no object.`);
    if ('resend' in sent) {
      if (!aName.accepts(sent.id) || (this.#search.types && !aName.accepts(sent.type))) {
        throw new TypeError(
          `Hookonce: ${what} is to be resent, so it needs \`id\` as text, and \`type\` for \`types\`.`,
        );
      }
      if (this.#counts(sent.id, sent.type)) this.#page.resendable.push(sent);
      return;
    }
    const entry = this.#read(sent, what);
    const arrival = toArrival(entry);
    if (!this.#counts(refOf(arrival), entry.events[0]?.type)) return;
    this.#page.prints.push(...entry.events.map(toClaim).map(printOf));
    this.#page.arrivals.push(arrival);
    this.#page.bytes += entry.rawBody.length;
  }

  #counts(name: string, type = ''): boolean {
    if (this.#search.types?.includes(type) === false || this.#seen.has(name)) return false;
    this.#seen.add(name);
    this.result.found++;
    return true;
  }

  async #settle(actionId: number | null): Promise<void> {
    const { storage, retention } = this.#keeping;
    const { since, signal } = this.#search;
    const { arrivals, prints, resendable } = this.#page;
    const owner = this.#owner;
    this.#page = emptyPage();
    signal?.throwIfAborted();
    const [refs, ids, erased] = await storage.read(function* () {
      const wanted = resendable.map(({ id }) => id);
      return [
        yield* keptAmong(arrivals.map(refOf)),
        yield* knownIds(owner, wanted),
        yield* erasedAmong(prints),
      ] as const;
    });
    // Pruning moves on while a long recovery runs.
    checkRetention(since, retention, owner);

    const missing = arrivals.filter(
      (arrival, index) => !refs.has(refOf(arrival)) && !erased.has(prints[index] as string),
    );
    this.result.added += this.#isDry
      ? missing.length
      : await keep(this.#keeping, missing, actionId);
    for (const event of resendable.filter(({ id }) => !ids.has(id))) {
      signal?.throwIfAborted();
      if (!this.#isDry && !(await this.#resend(event))) continue;
      this.result.resent++;
      if (actionId !== null) await storage.write((now) => countChanges(actionId, 1, now));
    }
  }

  async #resend(event: ResendableEvent): Promise<boolean> {
    try {
      await unlessAborted(event.resend(), this.#search.signal);
      this.#refusalsInARow = 0;
      return true;
    } catch (error) {
      this.#search.signal?.throwIfAborted();
      if (++this.#refusalsInARow >= MAX_REFUSALS_IN_A_ROW) throw error;
      this.#putOff(error);
      return false;
    }
  }

  /** One event that always fails must not keep out those behind it, so its error waits for the end. */
  #putOff(error: unknown): void {
    this.#failure ??= { error };
  }
}
