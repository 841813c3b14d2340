import { createReceiver, type Provider } from '@hookonce/core';
import { type Host, orMisuse, UsageError } from '../command.ts';
import { readText } from './files.ts';

/** The secret as the user gave it, less the line ends that an editor puts after it in a file. */
export function readSecretAsGiven(file: string | undefined, { env }: Host): string {
  const secret =
    file === undefined ? env.HOOKONCE_SECRET : readText(file).replace(/[\r\n]{1,8}$/, '');
  if (secret?.trim()) return secret;
  throw new UsageError(
    file === undefined ? 'Set HOOKONCE_SECRET, or pass --secret-file.' : `${file} is empty.`,
  );
}

/** A secret that a receiver would start with. */
export function readSecret(
  file: string | undefined,
  host: Host,
  provider: Provider<object>,
): string {
  const secret = readSecretAsGiven(file, host);
  orMisuse(() => createReceiver({ provider, secret, store: false, publicUrl: () => '' }));
  return secret;
}
