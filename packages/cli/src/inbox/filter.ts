// A filter as flags, and back.
import type { EventState, InboxFilter } from '@hookonce/core';
import { givenTimeMs, STATES } from '@hookonce/core/internal';
import { UsageError } from '../command.ts';
import type { Values } from './flags.ts';
import { toFlag } from './shell.ts';

export const SCOPE_FLAGS = {
  namespace: { type: 'string' },
  consumer: { type: 'string' },
  tenant: { type: 'string' },
  'no-tenant': { type: 'boolean' },
} as const;

export const FILTER_FLAGS = {
  ...SCOPE_FLAGS,
  state: { type: 'string', multiple: true },
  type: { type: 'string' },
  subject: { type: 'string' },
  cause: { type: 'string' },
  id: { type: 'string' },
  key: { type: 'string' },
  ref: { type: 'string' },
  text: { type: 'string' },
  since: { type: 'string' },
  until: { type: 'string' },
} as const;

export const SCOPE_HELP = `  --namespace NAME         The endpoint's namespace
  --consumer NAME          One consumer
  --tenant ID              One tenant
  --no-tenant              The events without a tenant`;

export const FILTER_HELP = `Filters. An event must match all that are given:
${SCOPE_HELP}
  --state STATE,...        ${STATES.join(', ')}
  --type TYPE              The event's type
  --subject ID             The document or other thing that it is about
  --cause DIGEST           Events that failed with the same error, as "status" and "list" name it
  --id ID, --key KEY       The provider's id, or the whole key
  REF, --ref REF           One event, as "list" names it
  --text TEXT              Found in the body. This reads every body that the other filters leave
  --since TIME             Arrived then or later: 2026-09-21T14:00Z, 2026-09-21 (in UTC), or a
                           time ago such as 30m, 2h or 7d
  --until TIME             Arrived before then`;

const EXACT = ['namespace', 'consumer', 'tenant', 'type', 'subject', 'cause', 'id', 'key', 'ref'];

const UNIT_MS = { s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Milliseconds, from text such as `30m`. */
export function spanOf(text: string): number | undefined {
  const [, count, unit] = /^(\d{1,6})([smhd])$/.exec(text) ?? [];
  return unit === undefined ? undefined : Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS];
}

export function timeOf(flag: string, text: string, direction: 'ago' | 'from now'): Date {
  const spanMs = spanOf(text);
  const sign = direction === 'ago' ? -1 : 1;
  const time = new Date(spanMs === undefined ? givenTimeMs(text) : Date.now() + sign * spanMs);
  if (!Number.isNaN(time.getTime())) return time;
  throw new UsageError(
    `--${flag} takes a real time, such as 2026-09-21T14:00Z, or 30m, 2h or 7d ${direction}.`,
  );
}

export function readFilter(flags: Partial<Values<typeof FILTER_FLAGS>>): InboxFilter {
  const filter: InboxFilter = Object.fromEntries(
    Object.entries(flags).filter(
      ([name, value]) => [...EXACT, 'text'].includes(name) && value !== undefined,
    ),
  );
  if (flags['no-tenant']) {
    if ('tenant' in filter) throw new UsageError('Give --tenant or --no-tenant, not both.');
    filter.tenant = null;
  }
  if (flags.state) filter.state = flags.state.flatMap((list) => list.split(',')).map(toState);
  if (flags.since) filter.since = timeOf('since', flags.since, 'ago');
  if (flags.until) filter.until = timeOf('until', flags.until, 'ago');
  if (filter.since && filter.until && filter.since >= filter.until) {
    throw new UsageError('--since must be before --until.');
  }
  return filter;
}

function toState(text: string): EventState {
  const state = STATES.find((each) => each === text.trim());
  if (state) return state;
  throw new UsageError(`--state takes ${STATES.join(', ')}.`);
}

/** As it would be typed in a shell. */
export function flagsOf(filter: InboxFilter): string {
  const flags = Object.entries(filter).flatMap(([name, value]) => {
    if (!(name in FILTER_FLAGS) || value === undefined) return [];
    if (value === null) return '--no-tenant';
    return toFlag(name, value instanceof Date ? value.toISOString() : String(value));
  });
  return flags.join(' ');
}
