import { writeFileSync } from 'node:fs';
import { testKeyPair } from '@hookonce/core/testing';
import { type Command, orMisuse, parseCommand, UsageError } from '../command.ts';
import { createPrinter } from '../output.ts';
import { findProvider } from '../providers.ts';

export const keygen: Command = {
  summary: 'Make a test key pair, for a provider that signs with a private key',
  help: `Usage: hookonce keygen FILE --provider NAME [--json]

Writes a new private key to FILE, and prints its public key as the provider would show it.
Give the public key to your test endpoint as its secret, and FILE to "send" and "check" as
--secret-file. It is for discord, sendgrid and standard-webhooks.

Example:
  hookonce keygen test-key.pem -p discord`,

  async run(args, host) {
    const { values: flags, positionals } = parseCommand(args, {}, { maxPositionals: 1 });
    const [file] = positionals;
    if (file === undefined) throw new UsageError('Name the file for the private key.');
    const provider = await findProvider(flags, host);
    const { publicKey, privateKey } = orMisuse(() => testKeyPair(provider));
    orMisuse(() => writeFileSync(file, `${privateKey}\n`, { flag: 'wx', mode: 0o600 }));
    createPrinter(host, flags.json)({ publicKey }, [{ text: publicKey }]);
    return true;
  },
};
