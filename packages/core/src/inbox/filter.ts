import { lanePrefixOf } from '../event/lane.ts';
import { asIsoTime } from '../event/time.ts';
import { checkOptions } from '../lib/check-options.ts';
import { aName, oneOf, type Rule } from '../lib/rules.ts';
import { digestOf, toColumn } from '../lib/storable.ts';
import { type Conditions, type EventState, type Position, STATES } from './storage.ts';

/** Chooses events. An event must match every field that is given. */
export interface InboxFilter {
  key?: string | undefined;
  /** The `ref` of an item or a record. */
  ref?: string | undefined;
  id?: string | undefined;
  namespace?: string | undefined;
  tenant?: string | undefined;
  subject?: string | undefined;
  type?: string | undefined;
  /** One state, or any of several. */
  state?: EventState | readonly EventState[] | undefined;
  /** Arrived at this time or later: a `Date`, ISO 8601 text or Unix milliseconds. */
  since?: Date | string | number | undefined;
  /** Arrived before this time. */
  until?: Date | string | number | undefined;
  /** Found in the body, in any letter case and however JSON escapes it. */
  text?: string | undefined;
}

/** A database checks the conditions. Core looks for the text. */
export type Selection = Conditions & { text?: string | undefined };

export const UNERASED: readonly EventState[] = STATES.filter((state) => state !== 'erased');

const aState = oneOf(...STATES);

const aTime: Rule = {
  expected: 'a Date, ISO 8601 text or Unix milliseconds',
  accepts: (value) => Number.isFinite(toMs(value)),
};

export const FILTER_RULES: Record<keyof InboxFilter, Rule> = {
  key: aName,
  ref: aName,
  id: aName,
  namespace: aName,
  tenant: aName,
  subject: aName,
  type: aName,
  state: {
    expected: `${aState.expected}, or a list of them`,
    accepts: (value) => [value].flat().length > 0 && [value].flat().every(aState.accepts),
  },
  since: aTime,
  until: aTime,
  text: aName,
};

/** For a call that changes events. A field that is missing by mistake would widen its reach. */
export function checkStrictFilter(owner: string, filter: InboxFilter): void {
  checkOptions(owner, filter, FILTER_RULES);
  const entries = Object.entries(filter);
  if (entries.length === 0) {
    throw new TypeError(`Hookonce: ${owner} needs a filter. For every event, pass { since: 0 }.`);
  }
  const [name] = entries.find(([, value]) => value === undefined) ?? [];
  if (name !== undefined) {
    throw new TypeError(`Hookonce: \`${name}\` of ${owner} is undefined, so nothing was changed.`);
  }
}

/** `allowed` are the states that the call can act on. */
export function toSelection(
  filter: InboxFilter,
  allowed: readonly EventState[] = STATES,
): Selection {
  const { key, subject, state = STATES, since, until, text } = filter;
  const equals: Conditions['equals'] = {};
  for (const name of ['ref', 'id', 'namespace', 'tenant', 'type'] as const) {
    const value = filter[name];
    if (value !== undefined) equals[name] = toColumn(value);
  }
  if (key !== undefined) {
    const ref = digestOf(key);
    // No event has an empty ref, and none matches both a key and another's ref.
    equals.ref = (equals.ref ?? ref) === ref ? ref : '';
  }
  return {
    equals,
    lanePrefix: subject && lanePrefixOf(subject),
    states: allowed.filter((each) => [state].flat().includes(each)),
    after: startOf(since),
    before: startOf(until),
    text,
  };
}

/** The place just before every event that arrived at this time. */
function startOf(time: unknown): Position | undefined {
  if (time === undefined) return undefined;
  const { MAX_SAFE_INTEGER: max } = Number;
  return { receivedUs: Math.max(0, Math.min(Math.round(toMs(time) * 1000), max)), ref: '' };
}

export function toMs(time: unknown): number {
  return typeof time === 'number' ? time : Date.parse(asIsoTime(time) ?? '');
}

export function comparePositions(a: Position, b: Position): number {
  return a.receivedUs - b.receivedUs || Number(a.ref > b.ref) - Number(a.ref < b.ref);
}
