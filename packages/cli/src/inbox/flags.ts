import { userInfo } from 'node:os';
import { parseArgs } from 'node:util';
import { type Flags, orMisuse, UsageError } from '../command.ts';
import type { Terminal } from './terminal.ts';

export const EXIT = {
  ok: 0,
  urgent: 1,
  declined: 1,
  misuse: 2,
  failed: 3,
  interrupted: 130,
} as const;

export interface InboxCommand {
  summary: string;
  help: string;
  /** Resolves to the exit status. */
  run(args: string[], terminal: Terminal): Promise<number>;
}

const COMMON_FLAGS = {
  database: { type: 'string' },
  schema: { type: 'string' },
  'table-prefix': { type: 'string' },
  json: { type: 'boolean' },
} as const;

export const DATABASE_HELP = `For every command:
  --database URL|FILE      A postgres:// URL or a SQLite file. Default: HOOKONCE_DATABASE.
                           Other users can read arguments, so put a password in the variable
  --schema NAME            The inbox's \`schema\`, on PostgreSQL. Default: HOOKONCE_SCHEMA
  --table-prefix NAME      The inbox's \`tablePrefix\`. Default: HOOKONCE_TABLE_PREFIX, or hookonce
  --json                   Print JSON, one line for each result
An encrypted inbox needs HOOKONCE_ENCRYPTION_KEY. Put commas between several keys.`;

export const CONSENT_FLAGS = {
  yes: { type: 'boolean', short: 'y' },
  by: { type: 'string' },
} as const;

export const CONSENT_HELP = `  -y, --yes                Do not ask. Required where there is no terminal
  --by NAME                Who is recorded as having done it. Default: your user name`;

export type Values<Own extends Flags> = ReturnType<
  typeof parseArgs<{ options: typeof COMMON_FLAGS & Own }>
>['values'];

export type CommonValues = Values<typeof COMMON_FLAGS>;

const isRef = (text: string): boolean => /^[\w-]{22}$/.test(text);
const isDashedRef = (text = ''): boolean => text.startsWith('-') && isRef(text);

/** A command that has `--ref` also takes it as its one argument. */
export function parseFlags<const Own extends Flags>(args: string[], own: Own): Values<Own> {
  if (args.some((arg) => /^--encryption-keys?(=|$)/.test(arg))) {
    throw new UsageError('Other users can read arguments. Set HOOKONCE_ENCRYPTION_KEY.');
  }
  const options: Flags = { ...COMMON_FLAGS, ...own };
  const takesRef = 'ref' in own;
  const { values, positionals, tokens } = orMisuse(() =>
    parseArgs({
      args: takesRef ? withRefsAsFlags(args) : args,
      options,
      allowPositionals: true,
      tokens: true,
    }),
  );

  // Only the last would count, and an empty one is usually a variable that is not set.
  const seen = new Set<string>();
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, value } = token;
    if (value === '') throw new UsageError(`--${name} is empty.`);
    if (seen.has(name)) throw new UsageError(`--${name} is given twice.`);
    if (!options[name]?.multiple) seen.add(name);
  }
  if (positionals.length > (takesRef && !seen.has('ref') ? 1 : 0)) {
    throw new UsageError('Too many arguments.');
  }
  const ref = positionals[0] ?? (values.ref as string | undefined);
  // A stray word would match no event, and the command would seem to have had nothing to do.
  if (ref !== undefined && !isRef(ref)) {
    throw new UsageError(
      'A ref has 22 characters, as "list" prints it. For an id use --id, and put quotes around ' +
        'a value with spaces.',
    );
  }
  return { ...values, ref } as unknown as Values<Own>;
}

/** One ref in 64 begins with a dash, and would be taken for options. */
function withRefsAsFlags(args: string[]): string[] {
  return args.flatMap((arg, index) => {
    if (arg === '--ref' && isDashedRef(args[index + 1])) return [];
    return isDashedRef(arg) ? `--ref=${arg}` : arg;
  });
}

export function actorOf({ by }: { by?: string | undefined }): string {
  try {
    return by ?? userInfo().username;
  } catch {
    throw new UsageError('This user has no name, and a change is recorded under one. Pass --by.');
  }
}
