// The commands that are printed for a person to paste.
import type { InboxPause, InboxProblem, PauseFilter, ProblemKind } from '@hookonce/core';
import { commandLine } from './database/open.ts';
import type { Place } from './database/place.ts';
import { flagsOf } from './filter.ts';
import { describePause } from './text.ts';

const MAX_LISTED_PAUSES = 20;

/** Any other problem is solved outside the inbox, so its events are only listed. */
const COMMANDS: Partial<Record<ProblemKind, string[]>> = {
  failed: ['show', 'replay', 'dismiss'],
  retrying: ['show', 'replay'],
  ignored: ['show', 'replay'],
};

export function remediesFor(place: Place, problem: InboxProblem, pauses: InboxPause[]): string[] {
  const { kind, namespace, consumer, tenant, filter } = problem;
  if (!filter) {
    const state = kind === 'failed' || kind === 'ignored' ? kind : undefined;
    return [commandLine(place, 'list', flagsOf({ namespace, consumer, tenant, state }))];
  }
  const forgotten = pauses.filter((pause) => isAbout(problem, pause));
  if (forgotten.length > 0) return forgotten.map((pause) => resumeLine(place, pause));
  return (COMMANDS[kind] ?? ['list']).map((name) => commandLine(place, name, flagsOf(filter)));
}

/** A pause of all tenants is also a problem of the one tenant that was asked for. */
const isAbout = ({ kind, since, filter }: InboxProblem, pause: InboxPause): boolean =>
  kind === 'forgotten_pause' &&
  pause.since.getTime() === since.getTime() &&
  (['namespace', 'consumer', 'type'] as const).every((name) => pause[name] === filter?.[name]) &&
  (pause.tenant === undefined || pause.tenant === filter?.tenant);

export function resumeLine(place: Place, pause: PauseFilter): string {
  const { namespace, consumer, tenant, type } = pause;
  return commandLine(place, 'resume', flagsOf({ namespace, consumer, tenant, type }));
}

export function pauseLines(place: Place, pauses: InboxPause[]): string[] {
  const more = pauses.length - MAX_LISTED_PAUSES;
  return [
    ...pauses
      .slice(0, MAX_LISTED_PAUSES)
      .flatMap((each) => [`  ${describePause(each)}`, `    ${resumeLine(place, each)}`]),
    ...(more > 0 ? [`  And ${more} more, which "status --json" lists.`] : []),
  ];
}
