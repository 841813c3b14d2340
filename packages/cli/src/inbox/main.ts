import { type Host, isHelp, showHelp } from '../command.ts';
import { dismiss, erase, replay } from './commands/change.ts';
import { dashboard } from './commands/dashboard.ts';
import { exportDeliveries } from './commands/export.ts';
import { list } from './commands/list.ts';
import { migrate } from './commands/migrate.ts';
import { pause, resume } from './commands/pause.ts';
import { show } from './commands/show.ts';
import { status } from './commands/status.ts';
import { isMisuse, messageOf } from './errors.ts';
import { DATABASE_HELP, EXIT, type InboxCommand } from './flags.ts';
import { Terminal } from './terminal.ts';

const COMMANDS = new Map<string, InboxCommand>(
  Object.entries({
    status,
    list,
    show,
    replay,
    dismiss,
    pause,
    resume,
    erase,
    export: exportDeliveries,
    migrate,
    dashboard,
  }),
);

const HELP = `Usage: hookonce inbox <command> [options]

Works on an inbox in its database. Run it in your app's folder, where it finds
@hookonce/postgres and pg, or @hookonce/sqlite.

Commands:
${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(11)}${summary}`).join('\n')}

${DATABASE_HELP}

Exit status: 0 for success, 1 for an urgent problem or a "no", 2 for misuse, 3 if the database fails.
"hookonce inbox <command> --help" lists a command's options.
`;

/** Resolves to the exit status. */
export async function runInbox([name = '', ...args]: string[], host: Host): Promise<number> {
  const command = COMMANDS.get(name);
  if (!command) return showHelp(name, HELP, host) ? EXIT.ok : EXIT.misuse;
  if (args.some(isHelp)) {
    host.stdout.write(`${command.help}\n`);
    return EXIT.ok;
  }

  const terminal = new Terminal(host);
  try {
    return await command.run(args, terminal);
  } catch (error) {
    terminal.say(`hookonce inbox ${name}: ${messageOf(error)}`);
    if (!isMisuse(error)) return EXIT.failed;
    terminal.say(`See "hookonce inbox ${name} --help".`);
    return EXIT.misuse;
  }
}
