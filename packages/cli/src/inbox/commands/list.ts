import { wholeNumber } from '../../command.ts';
import { withInbox } from '../database/open.ts';
import { placeOf } from '../database/place.ts';
import { FILTER_FLAGS, FILTER_HELP, readFilter } from '../filter.ts';
import { DATABASE_HELP, EXIT, type InboxCommand, parseFlags } from '../flags.ts';
import { checkNames } from '../names.ts';
import { toFlag } from '../shell.ts';
import { eventTable, formatTime } from '../text.ts';

const FLAGS = {
  ...FILTER_FLAGS,
  limit: { type: 'string', default: '50' },
  cursor: { type: 'string' },
} as const;

const PAGE_SIZE = 1_000;

export const list: InboxCommand = {
  summary: 'List events, newest first',
  help: `Usage: hookonce inbox list [filters] [options]

Lists events without their payloads, newest first. An event has one line for each of its consumers.

  --limit COUNT|all        Default 50
  --cursor CURSOR          Go on from where a list has ended. Give it the same filters

${FILTER_HELP}

${DATABASE_HELP}

Example:
  hookonce inbox list --tenant acme --state failed --since 2h`,

  run(args, terminal) {
    const flags = parseFlags(args, FLAGS);
    const filter = readFilter(flags);
    const limit = flags.limit === 'all' ? Infinity : wholeNumber('limit', flags.limit, 1, 1e9);

    return withInbox(placeOf(flags, terminal.host), async (inbox) => {
      await checkNames(inbox, filter);
      let [{ cursor }, shown] = [flags, 0];
      do {
        const size = Math.min(limit - shown, PAGE_SIZE);
        const { items, searchedTo, ...page } = await inbox.list({ ...filter, cursor, limit: size });
        if (items.length > 0) {
          const lines = flags.json ? items.map((item) => JSON.stringify(item)) : eventTable(items);
          if (!(await terminal.print(lines))) return EXIT.ok;
        }
        if (items.length < size && searchedTo) {
          terminal.progress(`Searched back to ${formatTime(searchedTo)}`);
        }
        shown += items.length;
        cursor = page.cursor;
      } while (cursor !== undefined && shown < limit);

      if (shown === 0) terminal.say('No event matches.');
      if (cursor) terminal.say(`For more, add ${toFlag('cursor', cursor)} or --limit all.`);
      return EXIT.ok;
    });
  },
};
