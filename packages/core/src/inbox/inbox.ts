import type { OpenEvents } from '../event/event.ts';
import type { EventOrKey } from '../event/key.ts';
import type { NoSchemas, SchemaMap } from '../event/schemas.ts';
import type { Rule } from '../lib/rules.ts';
import { type ActionPage, type ActionsOptions, actions } from './admin/actions.ts';
import {
  CHANGES,
  type ChangeOptions,
  Changes,
  type DismissOptions,
  type ReplayOptions,
} from './admin/changes/changes.ts';
import { type CountOptions, count, type StateCounts } from './admin/count.ts';
import { type ExportedDelivery, exportDeliveries } from './admin/export.ts';
import type { InboxFilter } from './admin/filter.ts';
import { type GetOptions, get, type InboxRecord } from './admin/get.ts';
import { type InboxPage, type ListOptions, list } from './admin/list.ts';
import {
  type InboxPause,
  type PauseFilter,
  type PauseOptions,
  pause,
  pauses,
  resume,
} from './admin/pause.ts';
import { type ConsumerName, removeConsumer } from './admin/remove-consumer.ts';
import { type InboxStats, type StatsOptions, stats } from './admin/stats.ts';
import { createSubjects } from './admin/subjects.ts';
import { openDatabase } from './database.ts';
import { type EncryptionOptions, Keyring } from './encryption/keyring.ts';
import { type ReencryptOptions, type ReencryptResult, reencrypt } from './encryption/reencrypt.ts';
import { HeldDeliveries, type RecheckOptions, type RecheckResult } from './held/held.ts';
import { type HasIntake, OPEN_INTAKE, RETENTION_MS } from './intake.ts';
import { createAccept, createIntakes } from './log/accept.ts';
import { RefusalCounter } from './log/refusals.ts';
import type { InboxProblem } from './problems/problem.ts';
import { type ProblemsOptions, problems } from './problems/problems.ts';
import { type InboxWatcher, type WatchOptions, watch } from './problems/watch.ts';
import type { DrainResult } from './queue/tally.ts';
import type { DrainOptions, WorkOptions } from './queue/work-options.ts';
import { type InboxWorker, Workers } from './queue/workers.ts';
import { add, type EventToAdd } from './recovery/add.ts';
import { type RecoverOptions, recover } from './recovery/recover.ts';
import type { RecoverResult } from './recovery/recovery.ts';
import { aRetention, type Retention, surelyKept } from './retention.ts';
import type { InboxStorage } from './storage.ts';
import { SUBJECTS, type Subjects } from './subjects.ts';

export interface InboxOptions {
  /**
   * How long a done, ignored, dismissed or erased event is kept. Default 90 days. `Infinity` keeps
   * them. A function is asked for each tenant, often, and must answer at once.
   *
   * @example
   * retentionMs: ({ tenant }) => (tenant === 'acme' ? Infinity : 30 * 86_400_000)
   */
  retentionMs?: Retention;
}

/** Keeps verified deliveries, and runs their handlers afterwards. `Tx` is what `once` gives. */
export interface Inbox<Tx = unknown> {
  /**
   * Runs events until it is closed. Any number of processes may do so at once.
   *
   * @example
   * const worker = inbox.work({ namespace: 'contracts', provider, on: { '*': save } });
   * process.once('SIGTERM', () => worker.close());
   */
  work<Events extends object = OpenEvents, Schemas extends SchemaMap = NoSchemas>(
    options: WorkOptions<Events, Schemas, Tx>,
  ): InboxWorker;
  /**
   * Runs events until none is due: for tests, cron and serverless. It resolves to its counts by
   * outcome, and rejects only if the database fails, or with `throwOnError`.
   *
   * @example
   * await inbox.drain({ namespace: 'contracts', on, signal: AbortSignal.timeout(50_000) });
   */
  drain<Events extends object = OpenEvents, Schemas extends SchemaMap = NoSchemas>(
    options: DrainOptions<Events, Schemas, Tx>,
  ): Promise<DrainResult>;
  /** All that is kept of one event, or `undefined` if it never came or was pruned. */
  get(which: EventOrKey | { ref: string }, options?: GetOptions): Promise<InboxRecord | undefined>;
  /**
   * A page of events without their bodies, newest first.
   *
   * @example
   * const { items, cursor } = await inbox.list({ tenant: 'acme', state: 'failed' });
   */
  list(options?: ListOptions): Promise<InboxPage>;
  /**
   * How many events match, in each state.
   *
   * @example
   * const { failed } = await inbox.count({ tenant: 'acme', since: '2026-01-01' });
   */
  count(filter?: InboxFilter, options?: CountOptions): Promise<StateCounts>;
  /**
   * Queues events again, behind new ones, and resolves to how many. One that waits for a retry
   * becomes due now. If it is cut off, the same call goes on from where it was.
   *
   * @example
   * await inbox.replay({ namespace: 'contracts', state: 'failed' });
   */
  replay(filter: InboxFilter, options?: ReplayOptions): Promise<number>;
  /**
   * Verifies a tenant's held deliveries again, as of their arrival. Those that pass become events.
   *
   * @example
   * const { accepted } = await inbox.recheck({ namespace: 'contracts', tenant, provider, secret });
   */
  recheck(options: RecheckOptions): Promise<RecheckResult>;
  /** The state of each namespace. Without `tenant`, its cost does not grow with the events. */
  stats(options?: StatsOptions): Promise<InboxStats>;
  /**
   * What is wrong now, the urgent first. Events that fail with the same error are one problem.
   *
   * @example
   * for (const { title, advice } of await inbox.problems()) console.log(title, advice);
   */
  problems(options?: ProblemsOptions): Promise<InboxProblem[]>;
  /**
   * Tells once when a problem opens and once when it ends, however many processes watch.
   *
   * @example
   * const watcher = inbox.watch({ onProblem: page, onResolved: callOff });
   */
  watch(options: WatchOptions): InboxWatcher;
  /**
   * Every kept delivery of the events, oldest first, read as you go.
   *
   * @example
   * for await (const delivery of inbox.export({ subject })) console.log(JSON.stringify(delivery));
   */
  export(filter?: InboxFilter): AsyncIterable<ExportedDelivery>;
  /**
   * Removes the content of events for good, and resolves to how many. A retry of one is a duplicate.
   * `text` matches whole words and addresses. A `subject` or `id` that tenants share needs `tenant`.
   *
   * @example
   * await inbox.erase({ tenant: 'acme', text: 'signer@example.com' });
   */
  erase(filter: Omit<InboxFilter, 'consumer'>, options?: ChangeOptions): Promise<number>;
  /**
   * Sets waiting or failed events aside, and resolves to how many. They can be replayed.
   *
   * @example
   * await inbox.dismiss({ tenant: 'acme', state: 'failed' }, { by: 'ops', reason: 'Account closed' });
   */
  dismiss(filter: InboxFilter, options?: DismissOptions): Promise<number>;
  /**
   * Keeps every worker from starting these events, within its `pollMs`. They are still accepted.
   * It rejects if it would shorten a pause that has the same filter.
   *
   * @example
   * await inbox.pause({ namespace: 'contracts', tenant: 'acme' }, { by: 'ops', reason: 'Bad import' });
   */
  pause(filter: PauseFilter, options?: PauseOptions): Promise<void>;
  /** Ends an item of `pauses()`, or the pauses that have exactly this filter. It rejects if there is none. */
  resume(pause: PauseFilter | InboxPause, options?: Pick<PauseOptions, 'by'>): Promise<void>;
  /** The pauses in force, oldest first. With a filter, those that reach it, the wider ones too. */
  pauses(filter?: Partial<Omit<PauseFilter, 'type'>>): Promise<InboxPause[]>;
  /** Deletes a consumer with its states, attempts and markers, and resolves to how many events it had. */
  removeConsumer(which: ConsumerName, options?: Pick<ChangeOptions, 'by'>): Promise<number>;
  /**
   * Asks the provider what it has sent since a time, and gets back what the inbox lacks. It is safe
   * to repeat, also after a failure, and beside live deliveries.
   *
   * @example
   * await inbox.recover({ namespace: 'billing', api: stripeApi({ token }), since: '2026-03-01' });
   */
  recover(options: RecoverOptions): Promise<RecoverResult>;
  /**
   * Adds one event under the key that its delivery would have. Nothing is verified, so pass only
   * what you trust. It is never shown as signed.
   *
   * @example
   * await inbox.add({ namespace: 'billing', provider: stripe(), payload }, { by: 'ops' });
   */
  add(event: EventToAdd, options?: Pick<ChangeOptions, 'by'>): Promise<'accepted' | 'duplicate'>;
  /** A page of the changes that were made with `by`, newest first. */
  actions(options?: ActionsOptions): Promise<ActionPage>;
  /**
   * Brings every row to the first `encryptionKey`, beside live traffic. It is safe to run again.
   *
   * @example
   * const { unreadable } = await inbox.reencrypt();
   */
  reencrypt(options?: ReencryptOptions): Promise<ReencryptResult>;
}

const DEFAULT_RETENTION_MS = 90 * 24 * 60 * 60 * 1000;

export const INBOX_RULES: Record<keyof InboxOptions, Rule> = { retentionMs: aRetention };

/** Builds an inbox on a database's storage. The options must have passed their rules. */
export function createInbox<Tx>(
  storage: InboxStorage<Tx>,
  options: InboxOptions & EncryptionOptions,
): Inbox<Tx> {
  const keyring = new Keyring(options.encryptionKey);
  const database = openDatabase(storage, keyring);
  const { retentionMs = DEFAULT_RETENTION_MS } = options;
  const changes: Changes = new Changes(
    database,
    () => workers.wake(),
    () => held.flush(),
  );
  const workers: Workers = new Workers(database, retentionMs, changes);
  const reread = (): void => workers.reread();
  const refusals = new RefusalCounter(database);
  const accept = createAccept(database, (namespace) => workers.wake(namespace));
  const keeping = { storage: database, accept, retention: retentionMs };
  const held = new HeldDeliveries({
    ...keeping,
    erase: (ref) => changes.make('erase', { ref }),
  });
  const recovering = { ...keeping, flushHeld: () => held.flush() };
  const openIntake = createIntakes(database, refusals, accept);
  const flush = (): Promise<unknown> => Promise.all([refusals.flush(), held.flush()]);
  const inbox: Inbox<Tx> & HasIntake & { [CHANGES]: Changes; [SUBJECTS]: Subjects } = {
    [CHANGES]: changes,
    [SUBJECTS]: createSubjects(database),
    [RETENTION_MS]: surelyKept(retentionMs),
    [OPEN_INTAKE]: (settings) => held.around(openIntake(settings), settings),
    work: (workOptions) => workers.work(workOptions),
    drain: (drainOptions) => workers.drain(drainOptions),
    get: (which, getOptions) => get(database, which, getOptions),
    list: (listOptions) => list(database, listOptions),
    count: (filter, countOptions) => count(database, filter, countOptions),
    replay: (filter, replayOptions) => changes.make('replay', filter, replayOptions),
    recheck: (recheckOptions) => held.recheck(recheckOptions),
    stats: (statsOptions) => stats(database, refusals, held, statsOptions),
    problems: (problemsOptions) => problems(database, flush, problemsOptions),
    watch: (watchOptions) => watch(database, inbox.problems, watchOptions),
    export: (filter) => exportDeliveries(database, filter),
    erase: (filter, eraseOptions) =>
      changes.make('erase', filter, eraseOptions).finally(() => held.forgetCaps()),
    dismiss: (filter, dismissOptions) => changes.make('dismiss', filter, dismissOptions),
    pause: (filter, pauseOptions) => pause(database, filter, pauseOptions).then(reread),
    resume: (filter, resumeOptions) => resume(database, filter, resumeOptions).then(reread),
    pauses: (filter) => pauses(database, filter),
    removeConsumer: (which, removeOptions = {}) =>
      removeConsumer(database, which, removeOptions, reread),
    recover: (recoverOptions) => recover(recovering, recoverOptions),
    add: (event, addOptions) => add(recovering, event, addOptions),
    actions: (actionsOptions) => actions(database, actionsOptions),
    reencrypt: (reencryptOptions) => reencrypt(storage, keyring, reencryptOptions),
  };
  return inbox;
}
