import type { InboxPause, InboxRecord, PauseFilter } from '@hookonce/core';
import { quote } from '@hookonce/core/internal';
import { NO_TENANT } from '../lib/links.ts';
import { invalidAddress } from '../page-error.ts';
import { readNoTenant, readOne } from './filter.ts';
import type { ScopedInbox } from './scoped-inbox.ts';

const SCOPE_NAMES = ['namespace', 'consumer', 'tenant', 'type'] as const;

/** A `tenant` of null is the events without one. */
type Spot = { [Name in keyof PauseFilter]?: PauseFilter[Name] | undefined };

/** The fields that are filled in. Any other name is refused, since a mistyped one would mean all. */
export function readScope(query: URLSearchParams, others: string[] = []): Partial<PauseFilter> {
  const known: string[] = [...SCOPE_NAMES, NO_TENANT, ...others];
  const unknown = [...query.keys()].find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw invalidAddress(`A pause has no ${quote(unknown)}. It takes ${known.join(', ')}.`);
  const named = Object.fromEntries(SCOPE_NAMES.map((name) => [name, readOne(query, name)]));
  return scopeOf({ ...named, ...readNoTenant(query) });
}

export function scopeOf(spot: PauseFilter): PauseFilter;
export function scopeOf(spot: Spot): Partial<PauseFilter>;
export function scopeOf(spot: Spot): Partial<PauseFilter> {
  return Object.fromEntries(
    SCOPE_NAMES.flatMap((name) => (spot[name] || spot[name] === null ? [[name, spot[name]]] : [])),
  );
}

export const isSameScope = (a: Spot, b: Spot): boolean =>
  SCOPE_NAMES.every((name) => a[name] === b[name]);

/** Whether the pause holds all of an event, or of a narrower pause. */
export const covers = (pause: PauseFilter, spot: Spot): boolean =>
  SCOPE_NAMES.every((name) => pause[name] === undefined || pause[name] === spot[name]);

/** The pauses that keep an event waiting: its own, and those of an earlier event of its document. */
export async function pausesHolding(
  inbox: ScopedInbox,
  record: InboxRecord,
): Promise<InboxPause[]> {
  const { namespace, receivedAt, consumers } = record;
  const { tenant = null, type, subject } = record.event;
  const standings = record.consumer ? Object.entries(consumers) : [[undefined, record] as const];
  const waiting = standings.filter(([, { state }]) => state === 'waiting');
  if (waiting.length === 0) return [];

  async function holds(pause: InboxPause, consumer: string | undefined): Promise<boolean> {
    if (covers(pause, { namespace, consumer, tenant, type })) return true;
    const other = { namespace, consumer, tenant, type: pause.type };
    if (!subject || !covers(pause, other)) return false;
    const earlier = { ...scopeOf(other), subject, until: receivedAt.getTime() + 1 };
    return (await inbox.list({ ...earlier, state: 'waiting', limit: 1 })).items.length > 0;
  }

  const holding = new Set<InboxPause>();
  for (const pause of await inbox.pauses(scopeOf({ namespace, tenant }))) {
    for (const [consumer] of waiting) if (await holds(pause, consumer)) holding.add(pause);
  }
  return [...holding];
}
