import { Alarm } from '../../lib/alarm.ts';
import { checkOptions } from '../../lib/check-options.ts';
import { isError } from '../../lib/is-error.ts';
import { unlessAborted } from '../../lib/promises.ts';
import { quote } from '../../lib/quote.ts';
import { aDelay, aFunction, aName, required } from '../../lib/rules.ts';
import { toColumn } from '../../lib/storable.ts';
import { warnOnce } from '../../lib/warn-once.ts';
import { outline } from '../../observe/error-log.ts';
import type { InboxStorage } from '../storage.ts';
import type { InboxProblem } from './problem.ts';
import { THRESHOLD_RULES, type Thresholds } from './problems.ts';
import { type Entry, Told, TURN_MS } from './told.ts';

/** If it throws, or has not ended when `signal` aborts after 30 s, it is called again at the next check. */
export type ProblemListener = (problem: InboxProblem, context: { signal: AbortSignal }) => unknown;

export interface WatchOptions extends Thresholds {
  /** Called when a problem opens, and once more if it later becomes urgent. */
  onProblem: ProblemListener;
  /** Called when it has ended, with the problem as `onProblem` last got it. */
  onResolved?: ProblemListener | undefined;
  /** Gets what a listener or the database threw. By default that is logged without its message. */
  onError?: ((error: unknown) => void) | undefined;
  /** The time between checks. Default 30 000. */
  everyMs?: number | undefined;
  /** Watchers that share a name share the work. Give each destination its own. */
  name?: string | undefined;
}

export interface InboxWatcher {
  /** Stops, after any listener that is running. */
  close(): Promise<void>;
}

type Result = 'told' | 'failed' | 'unsure';

const RULES = {
  onProblem: required(aFunction),
  onResolved: aFunction,
  onError: aFunction,
  everyMs: aDelay,
  name: aName,
  ...THRESHOLD_RULES,
};

const DEFAULT_EVERY_MS = 30_000;
const LISTENER_TIMEOUT_MS = TURN_MS / 2;
/** One failed check may be a restart, or a dropped connection. */
const CHECKS_UNTIL_DOWN = 2;

const warnOfSharing = warnOnce(
  'HOOKONCE_WATCH_SHARED',
  'Two watchers of one inbox have no `name`, so each problem goes to only one of them. Name them.',
);
const hasUnnamed = new WeakSet<InboxStorage>();

export function watch(
  storage: InboxStorage,
  findProblems: (thresholds: Thresholds) => Promise<InboxProblem[]>,
  options: WatchOptions,
): InboxWatcher {
  checkOptions('watch()', options, RULES);
  const { onProblem, onResolved, everyMs = DEFAULT_EVERY_MS, name = 'default', ...rest } = options;
  const log = (error: unknown): void =>
    console.error(
      '%s',
      `[hookonce] The watch ${quote(name)} failed, and will try again.${outline(error)}`,
    );
  const { onError = log, ...thresholds } = rest;
  const told = new Told(storage, toColumn(name));
  if (options.name === undefined) {
    if (hasUnnamed.has(storage)) warnOfSharing();
    hasUnnamed.add(storage);
  }
  const closing = new Alarm();
  let outage: { problem: InboxProblem; checks: number; isTold: boolean } | undefined;

  async function tell(
    listener: ProblemListener | undefined,
    problem: InboxProblem,
  ): Promise<Result> {
    const signal = AbortSignal.timeout(LISTENER_TIMEOUT_MS);
    try {
      await unlessAborted(listener?.({ ...problem }, { signal }), signal);
      return 'told';
    } catch (error) {
      report(error);
      return signal.aborted ? 'unsure' : 'failed';
    }
  }

  function report(error: unknown): void {
    // An `onError` that fails must not end the watch.
    (async () => onError(error))().catch(log);
  }

  async function check(): Promise<void> {
    const open = await told.takeTurn();
    if (!open) return;
    const found = await findProblems(thresholds);
    const keys = new Set(found.map(({ key }) => key));
    const news = found.filter((problem) => isNews(problem, open.get(problem.key)));
    const ended = [...open.values()]
      .map(({ problem }) => problem)
      .filter(({ key }) => !keys.has(key));

    let isAllTold = true;
    for (const problem of [...news, ...ended]) {
      if (closing.hasRung || !(await told.keepTurn())) break;
      const result = await (keys.has(problem.key)
        ? tellOpen(problem, open.get(problem.key))
        : tellEnded(problem));
      isAllTold &&= result === 'told';
    }
    // Another process may have more luck with its listener.
    await told.keepTurn(isAllTold ? everyMs : 0);
  }

  async function tellOpen(problem: InboxProblem, before: Entry | undefined): Promise<Result> {
    // If this process dies now, the alert may be out, and its end must be told.
    await told.record(problem.key, { problem, isUnsure: true });
    const result = await tell(onProblem, problem);
    if (result === 'told') await told.record(problem.key, { problem, isUnsure: false });
    if (result === 'failed') await told.record(problem.key, before);
    return result;
  }

  async function tellEnded(problem: InboxProblem): Promise<Result> {
    const result = await tell(onResolved, problem);
    if (result === 'told') await told.record(problem.key, undefined);
    return result;
  }

  /** Without a database the processes cannot agree, so each tells of that by itself. */
  async function checkOrTellOfOutage(): Promise<void> {
    try {
      await check();
    } catch (error) {
      report(error);
      outage ??= { problem: databaseDown(error), checks: 0, isTold: false };
      if (++outage.checks >= CHECKS_UNTIL_DOWN) {
        outage.isTold ||= (await tell(onProblem, outage.problem)) === 'told';
      }
      return;
    }
    if (!outage?.isTold || (await tell(onResolved, outage.problem)) === 'told') outage = undefined;
  }

  async function run(): Promise<void> {
    while (!closing.hasRung) {
      await checkOrTellOfOutage();
      await closing.sleep(everyMs);
    }
    if (!outage) await told.keepTurn(0).catch(report);
  }

  const running = run();
  return {
    close() {
      if (options.name === undefined) hasUnnamed.delete(storage);
      closing.ring();
      return running;
    },
  };
}

const isNews = ({ isUrgent }: InboxProblem, before: Entry | undefined): boolean =>
  !before || before.isUnsure || (isUrgent && !before.problem.isUrgent);

function databaseDown(error: unknown): InboxProblem {
  // A driver's message may quote an address or a user.
  const { code } = (isError(error) ? error : {}) as { code?: unknown };
  const named = typeof code === 'string' && /^\w{1,64}$/.test(code) ? ` with \`${code}\`` : '';
  return {
    key: 'database_down',
    kind: 'database_down',
    isUrgent: true,
    namespace: undefined,
    consumer: undefined,
    tenant: undefined,
    count: 0,
    since: new Date(),
    title: "The inbox's database cannot be used",
    detail: `The checks fail${named}. Deliveries may be getting 503, and events may not be running.`,
    advice:
      'Bring the database back. For senders that do not retry, call `inbox.recover()` afterwards.',
    filter: undefined,
  };
}
