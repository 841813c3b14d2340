import type { EventState } from '@hookonce/core';
import { givenTimeMs, MAX_REASON_LENGTH, quote, STATES } from '@hookonce/core/internal';
import { NO_TENANT } from '../lib/links.ts';
import type { TimeZone } from '../lib/time.ts';
import { invalidAddress } from '../page-error.ts';

const TEXTS = [
  'namespace',
  'consumer',
  'tenant',
  'type',
  'cause',
  'subject',
  'id',
  'key',
  'ref',
  'text',
] as const;
const NEVER_SPACED = ['consumer', 'cause', 'ref'];
const TIMES = ['since', 'until'] as const;

/** The inbox's filter as a URL holds it. Its times are ISO 8601, and no value is `undefined`. */
export type Filter = {
  [Name in Exclude<(typeof TEXTS | typeof TIMES)[number], 'tenant'>]?: string;
} & {
  tenant?: string | null;
  state?: EventState[];
};

export const FILTER_NAMES: readonly (keyof Filter)[] = ['state', ...TEXTS, ...TIMES];

/** Forms send their empty fields too, so an empty value counts as none. */
export function readFilter(query: URLSearchParams, zone: TimeZone): Filter {
  const filter: Filter = {};
  const states = query.getAll('state').flatMap((each) => each.split(',').filter(Boolean));
  if (states.length > 0) filter.state = states.map(toState);
  for (const name of TEXTS) {
    const value = readOne(query, name);
    if (value) filter[name] = NEVER_SPACED.includes(name) ? value.trim() || value : value;
  }
  for (const name of TIMES) {
    const value = readOne(query, name);
    if (value) filter[name] = toTime(name, value, zone, readOne(query, shownAs(name)));
  }
  return { ...filter, ...readNoTenant(query) };
}

export function readNoTenant(query: URLSearchParams): { tenant?: null } {
  const value = readOne(query, NO_TENANT);
  if (value === undefined) return {};
  if (value === 'true' && !readOne(query, 'tenant')) return { tenant: null };
  throw invalidAddress(`"${NO_TENANT}" must be "true", and cannot go with "tenant".`);
}

export function readOne(query: URLSearchParams, name: string): string | undefined {
  const [value, second] = query.getAll(name).filter(Boolean);
  if (second !== undefined) throw invalidAddress(`It has "${name}" more than once.`);
  return value;
}

/** Why somebody pauses or dismisses. */
export function readReason(query: URLSearchParams): string | undefined {
  const reason = readOne(query, 'reason')?.trim();
  if (reason && reason.length > MAX_REASON_LENGTH)
    throw invalidAddress(`The reason is longer than ${MAX_REASON_LENGTH} characters.`);
  return reason || undefined;
}

/** A parameter that is neither a filter's nor one of `others`, such as a mistyped one. */
export function unknownName(query: URLSearchParams, others: readonly string[]): string | undefined {
  const known = [...FILTER_NAMES, NO_TENANT, ...others];
  return [...query.keys()].find((name) => !known.includes(name));
}

/** Refuses a parameter that is there and says nothing, as when a link was built from a missing value. */
export function refuseEmpty(query: URLSearchParams): void {
  const isEmpty = ([name, value]: [string, string]): boolean =>
    name === 'state' ? value.split(',').includes('') : value === '';
  const [name] = [...query].find(isEmpty) ?? [];
  if (name !== undefined) throw invalidAddress(`${quote(name)} has no value.`);
}

export const isReversed = ({ since, until }: Filter): boolean =>
  Date.parse(until ?? '') < Date.parse(since ?? '');

export const REVERSED = 'The time range ends before it starts.';

export function without(filter: Filter, name: keyof Filter): Filter {
  const { [name]: _, ...rest } = filter;
  return rest;
}

function toState(text: string): EventState {
  const state = STATES.find((each) => each === text.trim());
  if (state) return state;
  throw invalidAddress(`${quote(text)} is not a state. The states are ${STATES.join(', ')}.`);
}

/** A time field holds only what the clock reads, which fits two instants when clocks go back. This hidden field says which it was. */
export const shownAs = (name: string): string => `${name}Shown`;

function toTime(name: string, text: string, zone: TimeZone, shown: string | undefined): string {
  const shownMs = givenTimeMs(shown);
  const isUnchanged = (reading: number): boolean =>
    Number.isFinite(shownMs) && givenTimeMs(zone.clockAt(shownMs)) === reading;
  const time = givenTimeMs(text, (reading) =>
    isUnchanged(reading) ? shownMs : zone.instantOf(reading),
  );
  if (Number.isNaN(time)) {
    throw invalidAddress(
      `"${name}" must be a time that exists, such as 2026-03-01T14:05Z, not ${quote(text)}.`,
    );
  }
  return new Date(time).toISOString();
}

/** The inbox refuses these in a change or a pause. This says so in the words of a form. */
export function wildcardIn(filter: Filter): string | undefined {
  const names = ['namespace', 'consumer', 'tenant', 'subject', 'type'] as const;
  const name = names.find((each) => filter[each] === '*');
  return name && `"*" is no wildcard. To mean every ${name}, leave it empty.`;
}
