import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { plural } from '@hookonce/core/internal';
import { orMisuse, UsageError } from '../../command.ts';
import { printable } from '../../output.ts';
import { withInbox } from '../database/open.ts';
import { placeOf } from '../database/place.ts';
import { FILTER_FLAGS, FILTER_HELP, readFilter } from '../filter.ts';
import { DATABASE_HELP, EXIT, type InboxCommand, parseFlags } from '../flags.ts';
import { checkNames } from '../names.ts';

const FLAGS = { ...FILTER_FLAGS, save: { type: 'string' } } as const;

export const exportDeliveries: InboxCommand = {
  summary: 'Print or save the signed deliveries of events, as evidence',
  help: `Usage: hookonce inbox export [filters] [options]

Prints each kept delivery of the events as one line of JSON, oldest first.

  --save FOLDER            Write a file for each instead, for "hookonce verify". The folder
                           must be new or empty. Only you can read the files

${FILTER_HELP}

${DATABASE_HELP}

Example:
  hookonce inbox export --tenant acme --subject doc_1 --save evidence`,

  run(args, terminal) {
    const flags = parseFlags(args, FLAGS);
    const filter = readFilter(flags);
    const folder = flags.save;

    return withInbox(placeOf(flags, terminal.host), async (inbox) => {
      await checkNames(inbox, filter);
      if (folder !== undefined) prepare(folder);
      let [count, shared] = [0, 0];
      for await (const delivery of inbox.export(filter)) {
        count++;
        if (delivery.otherEvents) shared++;
        let line = JSON.stringify(delivery);
        if (folder !== undefined) {
          const saved = join(folder, `${String(count).padStart(6, '0')}.json`);
          writeFileSync(saved, `${printable(line)}\n`, { flag: 'wx', mode: 0o600 });
          line = flags.json ? JSON.stringify({ saved }) : saved;
        }
        const isRead = await terminal.print([line]);
        if (!isRead && folder === undefined) return EXIT.ok;
      }

      terminal.say(`Exported ${plural(count, 'delivery', 'deliveries')}.`);
      if (shared > 0) {
        terminal.say(
          `Batches among them: ${shared}. Those hold other events too, which may be about other people.`,
        );
      }
      return EXIT.ok;
    });
  },
};

/** Files of an earlier export could be handed out with this one. */
function prepare(folder: string): void {
  orMisuse(() => mkdirSync(folder, { recursive: true, mode: 0o700 }));
  if (readdirSync(folder).length > 0) throw new UsageError(`${folder} is not empty.`);
}
