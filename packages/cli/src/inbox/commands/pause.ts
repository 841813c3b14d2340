import type { InboxPause, PauseFilter } from '@hookonce/core';
import { plural, toColumn } from '@hookonce/core/internal';
import { UsageError } from '../../command.ts';
import { withInbox } from '../database/open.ts';
import { placeOf } from '../database/place.ts';
import { flagsOf, readFilter, SCOPE_FLAGS, SCOPE_HELP, timeOf } from '../filter.ts';
import {
  actorOf,
  CONSENT_FLAGS,
  CONSENT_HELP,
  DATABASE_HELP,
  EXIT,
  type InboxCommand,
  parseFlags,
  type Values,
} from '../flags.ts';
import { checkNames } from '../names.ts';
import { pauseLines, resumeLine } from '../remedies.ts';
import { describePause, formatTime } from '../text.ts';

const RESUME_FLAGS = { ...SCOPE_FLAGS, ...CONSENT_FLAGS, type: { type: 'string' } } as const;
const PAUSE_FLAGS = {
  ...RESUME_FLAGS,
  until: { type: 'string' },
  reason: { type: 'string' },
} as const;

const SCOPE = ['namespace', 'consumer', 'tenant', 'type'] as const;

const OPTIONS_HELP = `${SCOPE_HELP}
  --type TYPE              One type of event, and the later events of the same subjects
${CONSENT_HELP}`;

export const pause: InboxCommand = {
  summary: 'Keep workers from starting events',
  help: `Usage: hookonce inbox pause --namespace NAME [options]

Keeps every worker from starting these events. Deliveries are still accepted, running events
finish, and paused ones use no attempts.

${OPTIONS_HELP}
  --until TIME             When it ends by itself: 2026-09-21T14:00Z, or 30m, 2h or 7d from now
  --reason TEXT            Recorded for good, so name no person

${DATABASE_HELP}

Example:
  hookonce inbox pause --namespace contracts --tenant acme --until 2h --reason 'Bad import'`,

  run(args, terminal) {
    const { until: untilText, ...flags } = parseFlags(args, PAUSE_FLAGS);
    const filter = readScope(flags);
    const until = untilText === undefined ? undefined : timeOf('until', untilText, 'from now');
    if (until && until <= new Date()) throw new UsageError('--until must be in the future.');
    const options = { by: actorOf(flags), reason: flags.reason, until };
    const place = placeOf(flags, terminal.host);

    return withInbox(place, async (inbox) => {
      await checkNames(inbox, filter);
      const { waiting } = await inbox.count({ ...filter, state: 'waiting' });
      const end = until ? formatTime(until) : 'it is resumed';
      terminal.say(`To pause: ${flagsOf(filter)}. It has ${plural(waiting, 'waiting event')}.`);
      if (waiting === 0 && (await inbox.list({ ...filter, limit: 1 })).items.length === 0) {
        terminal.say('The inbox keeps no such event in any state. Check the spelling.');
      }
      if (!(await terminal.consents(flags, `Pause it until ${end}?`))) return EXIT.declined;

      await inbox.pause(filter, options);
      await terminal.result(flags, { kind: 'pause', filter, ...options, waiting }, [
        `Paused until ${end}. To resume:`,
        `  ${resumeLine(place, filter)}`,
      ]);
      return EXIT.ok;
    });
  },
};

export const resume: InboxCommand = {
  summary: 'End a pause',
  help: `Usage: hookonce inbox resume --namespace NAME [options]

Ends the pause that has exactly these filters. "status" prints this command for each pause.

${OPTIONS_HELP}

${DATABASE_HELP}

Example:
  hookonce inbox resume --namespace contracts --tenant acme`,

  run(args, terminal) {
    const flags = parseFlags(args, RESUME_FLAGS);
    const filter = readScope(flags);
    const by = actorOf(flags);
    const place = placeOf(flags, terminal.host);
    const isExact = (each: InboxPause): boolean =>
      SCOPE.every((name) => each[name] === (filter[name] && toColumn(filter[name])));

    return withInbox(place, async (inbox) => {
      await checkNames(inbox, filter);
      const { type: _type, ...reach } = filter;
      const all = await inbox.pauses({ namespace: filter.namespace });
      const ending = all.filter(isExact);
      if (ending.length === 0) {
        terminal.say(...pauseLines(place, all));
        const others = all.length > 0 ? 'Those in force are above.' : 'It has none.';
        throw new UsageError(`No pause of this namespace has exactly these filters. ${others}`);
      }

      const { waiting } = await inbox.count({ ...filter, state: 'waiting' });
      terminal.say(
        `To resume: ${flagsOf(filter)}. It has ${plural(waiting, 'waiting event')}.`,
        ...ending.map(describePause),
      );
      if (!(await terminal.consents(flags, 'Resume it?'))) return EXIT.declined;

      for (const each of ending) await inbox.resume(each, { by });
      const stillPaused = await inbox.pauses(reach);
      await terminal.result(flags, { kind: 'resume', filter, by, waiting, stillPaused }, [
        stillPaused.length > 0 ? 'Resumed. Other pauses may still hold its events:' : 'Resumed.',
        ...pauseLines(place, stillPaused),
      ]);
      return EXIT.ok;
    });
  },
};

function readScope(flags: Values<typeof RESUME_FLAGS>): PauseFilter {
  if (!flags.namespace) throw new UsageError('Give --namespace. "status" lists them.');
  return readFilter(flags) as PauseFilter;
}
