import { plural } from '@hookonce/core/internal';
import type { Connection } from '../database/connection.ts';
import { describeNone, isMissingFile, look, withConnection } from '../database/open.ts';
import { placeOf } from '../database/place.ts';
import { CONSENT_FLAGS, DATABASE_HELP, EXIT, type InboxCommand, parseFlags } from '../flags.ts';

const OUTCOMES = {
  unchanged: 'The tables are up to date. Nothing was changed.',
  created: "Created the inbox's tables.",
  migrated: 'Migrated the tables.',
};

export const migrate: InboxCommand = {
  summary: "Create the inbox's tables, or bring them up to date",
  help: `Usage: hookonce inbox migrate [options]

Creates the inbox's tables, or brings them up to date. No other command does. It is one
transaction, so if it fails or you stop it, nothing has changed. On PostgreSQL the schema
must exist, and the role must own the tables.

  -y, --yes                Do not ask. Required where there is no terminal

${DATABASE_HELP}

Example:
  hookonce inbox migrate --schema webhooks`,

  async run(args, terminal) {
    const flags = parseFlags(args, { yes: CONSENT_FLAGS.yes });
    const place = placeOf(flags, terminal.host);

    async function report(outcome: keyof typeof OUTCOMES): Promise<number> {
      await terminal.result(flags, { kind: 'migrate', outcome }, [OUTCOMES[outcome]]);
      return EXIT.ok;
    }

    async function apply(connection: Connection, outcome: 'created' | 'migrated'): Promise<number> {
      // An inbox sets its tables up before its first call.
      await connection.inbox({ createTables: true }).pauses();
      return report(outcome);
    }

    if (isMissingFile(place)) {
      terminal.say(`There is no file ${place.name}.`);
      if (!(await terminal.consents(flags, 'Create it, with an inbox?'))) return EXIT.declined;
      return withConnection(place, async (connection) => {
        await look(connection, place);
        return apply(connection, 'created');
      });
    }

    return withConnection(place, async (connection) => {
      const found = await look(connection, place);
      if (found.tables === 'current') return report('unchanged');
      if (found.tables === 'none') {
        terminal.say(describeNone(place, found.elsewhere));
        if (!(await terminal.consents(flags, 'Create a new inbox?'))) return EXIT.declined;
        return apply(connection, 'created');
      }

      const events = plural(await connection.countRows(found.events), 'event');
      terminal.say(
        `The inbox in ${place.name} has ${events} in format 1.`,
        'Deliveries get 503 while it migrates. A process of the earlier release gives 503 from ' +
          'then on, until you upgrade it.',
      );
      if (!(await terminal.consents(flags, `Migrate ${events}?`))) return EXIT.declined;
      terminal.say('Migrating. If you stop it, nothing has changed.');
      return apply(connection, 'migrated');
    });
  },
};
