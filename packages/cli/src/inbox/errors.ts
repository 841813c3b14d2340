// The inbox comes with the project's copy of core, so its errors are known by code and not by class.
import { UsageError } from '../command.ts';

const FLAG_OF_OPTION: Record<string, string> = {
  tablePrefix: '--table-prefix',
  timeZone: '--time-zone',
  encryptionKey: 'HOOKONCE_ENCRYPTION_KEY',
};

export const codeOf = (error: unknown): unknown => (error as { code?: unknown } | null)?.code;

/** In the command line's words: flags for options, and commands for calls. */
export function messageOf(error: unknown): string {
  // A host with several addresses fails with one error for each, and no message of its own.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return (error instanceof Error ? error.message : String(error))
    .replace(/^Hookonce: |, got (a string|an array)/g, '')
    .replace(/`(\w+)` of \w+\(\)/g, (_, name) => FLAG_OF_OPTION[name] ?? `--${name}`)
    .replace('`encryptionKey`', 'HOOKONCE_ENCRYPTION_KEY')
    .replace('`tenant`, which is null for events without one', '--tenant or --no-tenant')
    .replace(/`(namespace|consumer|ref)`/g, '--$1')
    .replace(/\b(replay|dismiss|erase|pause|resume)\(\)/g, '"$1"')
    .replaceAll('\n', ' ');
}

/** Core checks its options before it asks the database, and throws these for a bad one. */
export const isMisuse = (error: unknown): boolean =>
  error instanceof UsageError ||
  ((error instanceof TypeError || error instanceof RangeError) &&
    error.message.startsWith('Hookonce: '));
