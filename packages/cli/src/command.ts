import { type ParseArgsConfig, parseArgs } from 'node:util';

/** The parts of `process` that a command uses. */
export interface Host {
  env: Record<string, string | undefined>;
  stdin: NodeJS.ReadableStream & { isTTY?: boolean };
  stdout: { write(text: string, done?: (error?: Error | null) => void): unknown; isTTY?: boolean };
  stderr: { write(text: string): unknown; isTTY?: boolean };
  once(signal: 'SIGINT' | 'SIGTERM', listener: () => void): unknown;
}

export interface Command {
  summary: string;
  help: string;
  /** Resolves to whether the result is good. */
  run(args: string[], host: Host): Promise<boolean>;
}

/** The command was called wrongly. */
export class UsageError extends Error {}

const COMMON_FLAGS = {
  provider: { type: 'string', short: 'p' },
  'signature-header': { type: 'string' },
  'endpoint-id': { type: 'string' },
  'client-id': { type: 'string' },
  'secret-file': { type: 'string' },
  json: { type: 'boolean' },
} as const;

export const COMMON_HELP = `  -p, --provider NAME      Required. "hookonce --help" lists the names. For your own
                           provider, the file that exports it: ./acme.mjs
  --signature-header NAME  With suresign, whose header name is assumed
  --endpoint-id ID         With standard-webhooks, for v2a signatures
  --client-id ID           With acrobat-sign, for a webhook of your own application
  --secret-file FILE       Read the secret from FILE, not from HOOKONCE_SECRET
  --json                   Print JSON, one line for each result`;

export const PUBLIC_URL_HELP =
  '  --public-url URL         The URL that the provider calls, where it signs that. Default: this one';

export const isHelp = (arg: string | undefined): boolean => arg === '--help' || arg === '-h';

/** For a first argument that names no command. Returns whether it asked for the help. */
export function showHelp(name: string | undefined, help: string, host: Host): boolean {
  const isWanted = isHelp(name) || name === 'help';
  if (isWanted) host.stdout.write(help);
  else host.stderr.write(whyNoCommand(name) + help);
  return isWanted;
}

/** Only a plain word is repeated, since a URL or a flag in its place could hold a password. */
function whyNoCommand(name = ''): string {
  if (name === '') return '';
  return /^[a-z]+$/i.test(name)
    ? `There is no command "${name}".\n\n`
    : 'The command comes first.\n\n';
}

export type Flags = NonNullable<ParseArgsConfig['options']>;
type Parsed<Own extends Flags> = ReturnType<
  typeof parseArgs<{ options: typeof COMMON_FLAGS & Own; allowPositionals: true }>
>;

export function parseCommand<const Own extends Flags>(
  args: string[],
  own: Own,
  { maxPositionals }: { maxPositionals: number },
): Parsed<Own> {
  if (args.some((arg) => /^--secret(=|$)/.test(arg))) {
    throw new UsageError(
      'Other users can read arguments. Set HOOKONCE_SECRET or use --secret-file.',
    );
  }
  const parsed = orMisuse(() =>
    parseArgs({ args, options: { ...COMMON_FLAGS, ...own }, allowPositionals: true }),
  );
  if (parsed.positionals.length > maxPositionals) throw new UsageError('Too many arguments.');
  return parsed;
}

/** Runs a step whose failure can only mean that the user's input is invalid. */
export function orMisuse<T>(step: () => T, context = ''): T {
  try {
    return step();
  } catch (error) {
    // For an unknown option, Node goes on to explain `--`, which is no help with a typing mistake.
    const message = (error as Error).message.replace(/^Hookonce: | To specify a positional.*/s, '');
    throw new UsageError(context + message);
  }
}

export function wholeNumber(flag: string, text: string, min: number, max: number): number {
  const number = /^-?\d+$/.test(text) ? Number(text) : Number.NaN;
  if (number >= min && number <= max) return number;
  throw new UsageError(`--${flag} takes a whole number from ${min} to ${max}.`);
}
