import type {
  ActionPage,
  DismissOptions,
  ExportedDelivery,
  Inbox,
  InboxFilter,
  InboxItem,
  InboxPage,
  InboxPause,
  InboxProblem,
  InboxStats,
  ListOptions,
  PauseFilter,
  PauseOptions,
  ProblemsOptions,
  ReplayOptions,
  StateCounts,
} from '@hookonce/core';
import {
  changesOf,
  isUnreadable,
  type Plan,
  subjectsOf,
  toColumn,
  withTimeout,
} from '@hookonce/core/internal';
import type { DocumentPage, Esign, ListDocumentsOptions } from '@hookonce/providers/esign';
import type { Access } from '../options.ts';
import {
  databaseFailed,
  invalidAddress,
  noSuchEvent,
  noSuchPause,
  notAllowed,
  notDecrypted,
  PageError,
  pausedForLonger,
  tooSlow,
} from '../page-error.ts';
import { type Background, isAmbiguous, type Question, WAIT_MS } from './background.ts';
import { recordFor, type ShownRecord } from './proofs.ts';

export const ACTION_KINDS = ['replay', 'dismiss', 'erase'] as const;

export type ActionKind = (typeof ACTION_KINDS)[number];

/** What a kind of action takes besides its filter. */
export type ActionDetails = Pick<ReplayOptions, 'resetOnce'> & Pick<DismissOptions, 'reason'>;

/** What erasures have left: bytes in SQLite's log, or events that they have not reached. */
export type Leftover = 'clearing' | 'unfinished';

const MAX_BYTES = 2 ** 30;

// Of the time that a page has left, the share that a part may take if the page can do without it.
const OPTIONAL_SHARE = 0.25;

/** The inbox as one person may use it, during one request. Pages have no other way to it. */
export class ScopedInbox {
  readonly #inbox: Inbox<unknown>;
  readonly #background: Background;
  readonly #access: Access;
  readonly #deadline: number;

  constructor(inbox: Inbox<unknown>, background: Background, access: Access, timeoutMs: number) {
    this.#background = background;
    this.#inbox = inbox;
    this.#access = access;
    this.#deadline = performance.now() + timeoutMs;
  }

  stats(): Promise<InboxStats> {
    return this.#read(() => this.#inbox.stats(this.#scoped({})));
  }

  problems(options: ProblemsOptions): Promise<InboxProblem[]> {
    return this.#read(() => this.#inbox.problems(this.#scoped(options)));
  }

  list(options: ListOptions): Promise<InboxPage> {
    return this.#read(() => this.#inbox.list(this.#scoped(options)));
  }

  count(filter: InboxFilter): Promise<StateCounts> {
    return this.#read((signal) => this.#inbox.count(this.#scoped(filter), { signal }));
  }

  /** With the wider ones that changed the tenant's events. */
  async actions(cursor: string | undefined): Promise<ActionPage> {
    const page = await this.#read(() => this.#inbox.actions(this.#scoped({ cursor })));
    return { ...page, items: page.items.map((each) => this.#withOwnReason(each, each.filter)) };
  }

  /** With those that are wider than the tenant. */
  async pauses(filter: { namespace?: string; tenant?: string | null } = {}): Promise<InboxPause[]> {
    const pauses = await this.#read(() => this.#inbox.pauses(this.#scoped(filter)));
    return pauses.map((pause) => this.#withOwnReason(pause));
  }

  /** `get` takes no tenant, so the item must be one that `list` here has found. */
  async open(item: InboxItem, maxBytes: number): Promise<ShownRecord | undefined> {
    const { consumer } = item;
    const options = { maxBytes, ...(consumer && { consumer }) };
    const record = await this.#read(() => this.#inbox.get(item, options));
    if (!record) return undefined;
    const changes = record.changes.map((each) => this.#withOwnReason(each));
    return recordFor(this.#access, { ...record, changes });
  }

  /** The newest event that matches. */
  async newest(filter: InboxFilter, maxBytes: number): Promise<ShownRecord | undefined> {
    const [item] = (await this.list({ ...filter, limit: 1 })).items;
    return item && this.open(item, maxBytes);
  }

  async event(ref: string, maxBytes: number): Promise<ShownRecord> {
    const record = await this.newest({ ref }, maxBytes);
    if (!record) throw noSuchEvent();
    return record;
  }

  documents(esign: Esign, options: ListDocumentsOptions): Promise<DocumentPage> {
    return this.#read(() => esign.listDocuments(this.#inbox, this.#scoped(options)));
  }

  /** The event, or if that was erased, another of its subject. It may then have none. */
  async eventWithSubject(ref: string, maxBytes: number): Promise<ShownRecord> {
    const record = await this.event(ref, maxBytes);
    if (record.state !== 'erased') return record;
    const sibling = await this.#read(() => subjectsOf(this.#inbox).siblingOf(ref));
    return (sibling && (await this.newest(sibling, maxBytes))) ?? record;
  }

  /** Several batches can hold an event. This is the delivery that it runs with, and that its page shows. */
  async delivery(ref: string): Promise<ExportedDelivery | undefined> {
    const record = await this.newest({ ref }, MAX_BYTES);
    if (!record) return undefined;
    const body = record.rawBody.toString('base64');
    return this.#read(async () => {
      for await (const delivery of this.#inbox.export(this.#scoped({ ref }))) {
        const { bodyBase64, isSigned = true } = delivery;
        if (bodyBase64 === body && isSigned === record.isSigned) return delivery;
      }
      return undefined;
    });
  }

  /** Writes down what the action would touch. A long count goes on after this has resolved. */
  makePlan({ kind, filter, except }: Question): Promise<Plan> {
    this.checkOperator();
    const question = { kind, filter: this.#scoped(filter), except };
    const waitMs = Math.min(WAIT_MS, this.#leftMs() * OPTIONAL_SHARE);
    return this.#read((signal) => this.#background.count(question, waitMs, signal));
  }

  /** What has come to match since a plan was made. Resolves to nothing if that takes a choice. */
  async planRest({ id, kind }: Plan, filter: InboxFilter): Promise<Plan | undefined> {
    this.checkOperator();
    const rest = await this.#read((signal) =>
      changesOf(this.#inbox).plan(kind, this.#scoped(filter), { except: id, signal }),
    ).catch((error) => (isAmbiguous(error) ? undefined : Promise.reject(error)));
    return rest?.state === 'ready' ? rest : undefined;
  }

  /** Resolves to nothing if it has expired, or is of another kind or tenant. */
  plan(kind: ActionKind, id: string): Promise<Plan | undefined> {
    this.checkOperator();
    return this.#read(async () => {
      const plan = await changesOf(this.#inbox).read(id);
      if (plan?.kind !== kind || !this.#isOwn(plan.filter)) return undefined;
      this.#background.checkCount(id);
      return plan;
    });
  }

  /** Takes what `plan` here has found. It has no deadline, since it goes on after the page has answered. */
  confirm(plan: Plan, details: ActionDetails): Promise<Plan | undefined> {
    this.checkOperator();
    return changesOf(this.#inbox).confirm(plan, { ...details, by: this.#by });
  }

  async leftover(): Promise<Leftover | undefined> {
    const all = await this.#read(() => changesOf(this.#inbox).unfinishedErasures());
    const reaching = all.filter(({ filter }) => filter.tenant === undefined || this.#isOwn(filter));
    if (reaching.some(({ state }) => state === 'clearing')) return 'clearing';
    return reaching.length > 0 ? 'unfinished' : undefined;
  }

  async pause(filter: PauseFilter, options: Omit<PauseOptions, 'by'>): Promise<void> {
    this.checkOperator();
    await this.#inbox.pause(this.#scoped(filter), { ...options, by: this.#by }).catch((error) => {
      throw error instanceof RangeError ? pausedForLonger() : notChanged(error);
    });
  }

  async resume(filter: PauseFilter): Promise<void> {
    this.checkResume(filter);
    await this.#inbox.resume(this.#scoped(filter), { by: this.#by }).catch((error) => {
      throw error instanceof RangeError ? noSuchPause() : notChanged(error);
    });
  }

  mayResume({ tenant }: PauseFilter): boolean {
    return this.#access.role === 'operator' && (this.#access.tenant ?? tenant) === tenant;
  }

  checkResume(filter: PauseFilter): void {
    this.checkOperator();
    if (!this.mayResume(filter))
      throw notAllowed('You can resume only a pause of your own tenant.');
  }

  checkOperator(): void {
    if (this.#access.role !== 'operator') throw notAllowed('Only an operator can change anything.');
  }

  /** Loads a part that the page can do without. Resolves to nothing if that is slow. */
  async optional<T>(load: (inbox: ScopedInbox) => Promise<T>): Promise<T | undefined> {
    try {
      return await load(
        new ScopedInbox(
          this.#inbox,
          this.#background,
          this.#access,
          this.#leftMs() * OPTIONAL_SHARE,
        ),
      );
    } catch (error) {
      if (error instanceof PageError && error.status === tooSlow().status) return undefined;
      throw error;
    }
  }

  #scoped<Filter extends object>(filter: Filter & { tenant?: string | null }): Filter {
    const { tenant } = this.#access;
    if (tenant === undefined) return filter;
    if (filter.tenant !== undefined && filter.tenant !== tenant)
      throw notAllowed('You can see only your own tenant.');
    return { ...filter, tenant };
  }

  /** The reason for something wider than a tenant may name other tenants. */
  #withOwnReason<Made extends { reason?: string | undefined; tenant?: string | null }>(
    made: Made,
    filter: { tenant?: string | null } = made,
  ): Made {
    return this.#isOwn(filter) ? made : { ...made, reason: undefined };
  }

  /** Takes a filter as the inbox has recorded it. */
  #isOwn({ tenant }: { tenant?: string | null }): boolean {
    return this.#access.tenant === undefined || tenant === toColumn(this.#access.tenant);
  }

  get #by(): string {
    return this.#access.name ?? 'an unnamed operator';
  }

  #leftMs(): number {
    return Math.ceil(this.#deadline - performance.now());
  }

  async #read<T>(call: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const leftMs = this.#leftMs();
    if (leftMs <= 0) throw tooSlow();
    const stop = new AbortController();
    try {
      return await withTimeout(call(stop.signal), leftMs, tooSlow);
    } catch (error) {
      stop.abort();
      if (error instanceof PageError || isAmbiguous(error)) throw error;
      if (isUnreadable(error)) throw notDecrypted(error);
      throw isBadInput(error) ? refusedInput(error) : databaseFailed(error);
    }
  }
}

const isBadInput = (error: unknown): error is TypeError =>
  error instanceof TypeError && error.message.startsWith('Hookonce: ');

/** The inbox names the call that it refuses, which means nothing to somebody at a page. */
const refusedInput = ({ message }: TypeError): PageError =>
  invalidAddress(message.replace(/^Hookonce: | of \w+\(\)/g, ''));

function notChanged(error: unknown): PageError {
  if (isBadInput(error)) return refusedInput(error);
  const message = 'The change may not have been made. The overview shows what is paused now.';
  return new PageError(503, 'The database failed', message, error);
}
