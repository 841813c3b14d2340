import { createRequire } from 'node:module';
import { type Command, type Host, isHelp, showHelp, UsageError } from './command.ts';
import { check } from './commands/check.ts';
import { keygen } from './commands/keygen.ts';
import { listen } from './commands/listen.ts';
import { send } from './commands/send.ts';
import { verify } from './commands/verify.ts';
import { runInbox } from './inbox/main.ts';
import { printable } from './output.ts';
import { PROVIDER_NAMES } from './providers.ts';

const COMMANDS = new Map<string, Command>(Object.entries({ send, check, listen, verify, keygen }));

const HELP = `Usage: hookonce <command> --provider NAME [options]
       hookonce inbox <command> [options]

Tests and debugs webhook endpoints, without the provider's servers.

Commands:
${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(8)}${summary}`).join('\n')}
  inbox   See and repair an inbox in its database. "hookonce inbox --help" has its commands

Providers:
${PROVIDER_NAMES.join(', ').replace(/(.{1,76})(?: |$)/g, '  $1\n')}
The secret comes from HOOKONCE_SECRET or --secret-file, and is never printed.
Exit status: 0 for success, 1 for a failed result, 2 for misuse. NO_COLOR turns colour off.
"hookonce <command> --help" lists a command's options.
`;

/** Runs the command line, and resolves to its exit status. */
export async function main([name, ...args]: string[], host: Host): Promise<number> {
  if (name === 'inbox') return runInbox(args, host);
  const command = COMMANDS.get(name ?? '');
  if (!command) {
    if (name === '--version') {
      host.stdout.write(`${createRequire(import.meta.url)('../package.json').version}\n`);
      return 0;
    }
    return showHelp(name, HELP, host) ? 0 : 2;
  }
  if (args.some(isHelp)) {
    host.stdout.write(`${command.help}\n`);
    return 0;
  }

  try {
    return (await command.run(args, host)) ? 0 : 1;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const message = printable(error.message.replaceAll('\n', ' '));
    host.stderr.write(`hookonce ${name}: ${message}\nSee "hookonce ${name} --help".\n`);
    return 2;
  }
}
