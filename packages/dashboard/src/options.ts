import type { Inbox, MaybePromise } from '@hookonce/core';
import {
  aDelay,
  aFunction,
  aLongTime,
  anInbox,
  aPath,
  checkOptions,
  DAY_MS,
  outline,
  type Rule,
  required,
  withMethods,
} from '@hookonce/core/internal';
import { createEsign, type Esign } from '@hookonce/providers/esign';
import { TimeZone } from './lib/time.ts';

/** What one person may see and do. */
export interface Access {
  /** A viewer reads. An operator also replays, dismisses, erases, pauses and resumes. */
  role: 'viewer' | 'operator';
  /** Limits everything to one tenant. Leave the key out to allow all: `undefined` is refused. */
  tenant?: string;
  /** Recorded with each change. */
  name?: string | undefined;
}

/** `HostRequest` is the request or context of the framework that the dashboard is mounted in. */
export interface DashboardOptions<HostRequest> {
  inbox: Inbox<unknown>;
  /** Called for every request. To keep somebody out, return nothing or `false`. */
  authorize(request: HostRequest): MaybePromise<Access | false | null | undefined | '' | 0>;
  /** The path to serve it under, unless the framework's own mounting takes that off. */
  prefix?: string | undefined;
  /** The zone that times are shown and typed in, such as `'Europe/Paris'`. Default `'UTC'`. */
  timeZone?: string | undefined;
  /** An endpoint or an open document that gets nothing for this long is quiet. Default a day. `Infinity`: never. */
  quietAfterMs?: number | undefined;
  /** A due event that waits for this long is a problem. Default 30 000. If a schedule calls `drain`, allow for its period. */
  overdueAfterMs?: number | undefined;
  /** How long a page waits for the database, and for `authorize`. Default 10 000. */
  timeoutMs?: number | undefined;
  /** What `createEsign()` returned, if you have providers or event names of your own. */
  esign?: Esign | undefined;
  /** Gets each failure of the database or of `authorize`, as its `cause`. By default it is logged. */
  onError?: ((error: Error) => void) | undefined;
}

export interface Settings {
  zone: TimeZone;
  quietAfterMs: number;
  overdueAfterMs: number | undefined;
  timeoutMs: number;
  esign: Esign;
  report(error: Error): void;
}

const RULES: Record<keyof DashboardOptions<never>, Rule> = {
  inbox: required(anInbox),
  authorize: required(aFunction),
  prefix: aPath,
  timeZone: { expected: "a time zone, such as 'Europe/Paris'", accepts: TimeZone.isKnown },
  quietAfterMs: aLongTime,
  overdueAfterMs: aLongTime,
  timeoutMs: aDelay,
  esign: withMethods(
    'what createEsign() returns',
    'esignEvents',
    'advanceDocument',
    'listDocuments',
  ),
  onError: aFunction,
};

export function toSettings(options: DashboardOptions<never>): Settings {
  checkOptions('dashboard()', options, RULES);
  const { onError = log } = options;
  return {
    zone: new TimeZone(options.timeZone ?? 'UTC'),
    quietAfterMs: options.quietAfterMs ?? DAY_MS,
    overdueAfterMs: options.overdueAfterMs,
    timeoutMs: options.timeoutMs ?? 10_000,
    esign: options.esign ?? createEsign(),
    report: (error) =>
      void Promise.resolve(error)
        .then(onError)
        .catch(() => log(error)),
  };
}

function log({ message, cause }: Error): void {
  console.error('%s', `[hookonce] dashboard: ${message}${outline(cause)}`);
}
