import { lanePrefixOf } from '../../event/lane.ts';
import { givenTimeMs } from '../../event/time.ts';
import { checkOptions } from '../../lib/check-options.ts';
import { toUs } from '../../lib/microseconds.ts';
import { aName, narrowing, oneOf, type Rule } from '../../lib/rules.ts';
import { digestOf, toColumn } from '../../lib/storable.ts';
import { aConsumer, toStoredConsumer } from '../consumer-names.ts';
import { type EventState, STATES } from '../tables.ts';

/**
 * Chooses events. An event must match every field that is given. `undefined` throws, except in the
 * `type`, `state`, `since`, `until` and `text` of `list` and `count`.
 */
export interface InboxFilter {
  key?: string;
  /** The `ref` of an item or a record. */
  ref?: string;
  id?: string;
  namespace?: string;
  /** Without it, an event matches once for each of its consumers. */
  consumer?: string;
  /** `null` means the events without a tenant. */
  tenant?: string | null;
  subject?: string;
  type?: string | undefined;
  /** The `cause` of an item or a problem: the events whose last attempt failed with one error. */
  cause?: string;
  /** One state, or any of several. */
  state?: EventState | readonly EventState[] | undefined;
  /** Arrived at this time or later: a `Date`, Unix milliseconds or ISO 8601 text, by default in UTC. */
  since?: Date | string | number | undefined;
  /** Arrived before this time. */
  until?: Date | string | number | undefined;
  /** Found in the body, in any letter case and however JSON escapes it. */
  text?: string | undefined;
}

/** A database checks the conditions. Core looks for the text. */
export interface Selection {
  states: readonly EventState[];
  ref?: string | undefined;
  idDigest?: string | undefined;
  namespace?: string | undefined;
  consumer?: string | undefined;
  tenant?: string | null | undefined;
  type?: string | undefined;
  cause?: string | undefined;
  /** How the lanes of the subject begin. */
  lanePrefix?: string | undefined;
  fromUs?: number | undefined;
  belowUs?: number | undefined;
  changedBeforeUs?: number | undefined;
  text?: string | undefined;
}

export const UNERASED: readonly EventState[] = STATES.filter((state) => state !== 'erased');

/** The states in which a job can have an error for its cause. */
const FAILING: readonly EventState[] = ['waiting', 'running', 'failed', 'dismissed'];

/** Says whose events are meant. */
export const aScope: Rule = narrowing(aName);

export const aTenantOrNone: Rule = narrowing({
  expected: `${aName.expected}, or null for the events without a tenant`,
  accepts: (value) => value === null || aName.accepts(value),
});

const aState = oneOf(...STATES);

export const aTime: Rule = {
  expected:
    "a Date, a day that exists in ISO 8601 ('2026-03-01'), or Unix milliseconds (13 digits)",
  accepts: (value) => Number.isFinite(givenTimeMs(value)),
};

export const FILTER_RULES: Record<keyof InboxFilter, Rule> = {
  key: aScope,
  ref: aScope,
  id: aScope,
  namespace: aScope,
  consumer: aConsumer,
  tenant: aTenantOrNone,
  subject: aScope,
  type: aName,
  cause: narrowing({
    expected: 'the `cause` of an item or a problem, which is 8 hex digits',
    accepts: (value) => typeof value === 'string' && /^[\da-f]{8}$/.test(value),
  }),
  state: {
    expected: `${aState.expected}, or a list of them`,
    accepts: (value) => [value].flat().length > 0 && [value].flat().every(aState.accepts),
  },
  since: aTime,
  until: aTime,
  text: aName,
};

/** For a call that hands out bodies or changes events, where any missing value reaches too far. */
export const STRICT_FILTER_RULES: Record<string, Rule> = Object.fromEntries(
  Object.entries(FILTER_RULES).map(([name, rule]) => [name, narrowing(rule)]),
);

const NAMING_FIELDS = ['namespace', 'consumer', 'tenant', 'subject', 'type'] as const;

/** What would be taken wrongly in the filter of a call that changes something. */
export function refuseMixUps(owner: string, filter: InboxFilter, optionNames: string[]): void {
  const option = optionNames.find((name) => Object.hasOwn(filter ?? {}, name));
  if (option) {
    throw new TypeError(
      `Hookonce: \`${option}\` is no part of the filter of ${owner}. It goes in the second argument.`,
    );
  }
  const starred = NAMING_FIELDS.find((name) => filter?.[name] === '*');
  if (starred) {
    throw new TypeError(
      `Hookonce: \`${starred}\` of ${owner} is '*', but a filter has no wildcards. To mean all, leave the key out.`,
    );
  }
}

/** For a call that changes events. */
export function checkStrictFilter(owner: string, filter: InboxFilter): void {
  checkOptions(owner, filter, STRICT_FILTER_RULES);
  if (!Object.keys(FILTER_RULES).some((name) => name in filter)) {
    throw new TypeError(`Hookonce: ${owner} needs a filter. For every event, pass { since: 0 }.`);
  }
}

/** `allowed` are the states that the call can act on. */
export function toSelection(
  filter: InboxFilter,
  allowed: readonly EventState[] = STATES,
): Selection {
  const { key, subject, cause, since, until, text } = filter;
  // A tombstone keeps a digest of its subject, but is found by that only if it is asked for.
  const { state = subject === undefined ? STATES : UNERASED } = filter;
  const [ref, id, namespace, type] = (['ref', 'id', 'namespace', 'type'] as const).map(
    (name) => filter[name] && toColumn(filter[name]),
  );
  const keysRef = key === undefined ? ref : digestOf(key);
  return {
    states: allowed.filter(
      (each) => [state].flat().includes(each) && (cause === undefined || FAILING.includes(each)),
    ),
    // No event has an empty ref, and none matches both a key and another's ref.
    ref: keysRef === (ref ?? keysRef) ? keysRef : '',
    idDigest: id && digestOf(id),
    namespace,
    consumer: filter.consumer && toStoredConsumer(filter.consumer),
    tenant: filter.tenant && toColumn(filter.tenant),
    type,
    cause,
    lanePrefix: subject && lanePrefixOf(subject),
    fromUs: usOf(since),
    belowUs: usOf(until),
    text,
  };
}

function usOf(time: unknown): number | undefined {
  if (time === undefined) return undefined;
  return Math.max(0, Math.min(toUs(givenTimeMs(time)), Number.MAX_SAFE_INTEGER));
}
