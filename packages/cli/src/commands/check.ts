import type { Provider } from '@hookonce/core';
import { audit, type Row } from '../audit/audit.ts';
import { COMMON_HELP, type Command, PUBLIC_URL_HELP, parseCommand } from '../command.ts';
import { parseTimeoutMs, readTarget } from '../input/target.ts';
import { createPrinter, type Line } from '../output.ts';

const FLAGS = {
  type: { type: 'string' },
  'public-url': { type: 'string' },
  header: { type: 'string', short: 'H', multiple: true },
  timeout: { type: 'string' },
} as const;

const ASSUMED_TIMEOUT_MS = 10_000;
const TONES = { pass: 'good', fail: 'bad', skip: 'quiet' } as const;

export const check: Command = {
  summary: 'Audit your own endpoint, whatever it is written in',
  help: `Usage: hookonce check URL --provider NAME [options]

Audits your own endpoint with about 25 deliveries, and prints a fix for each failure.

This sends real, correctly signed sample events, by default of the "completed" kind, and your
handlers will run. Point it at a test environment, or choose a harmless --type.

It judges by responses alone, so it cannot see whether a handler ran twice. Redirects are not
followed. Exits 0 if no check fails.

${COMMON_HELP}
${PUBLIC_URL_HELP}
  --type TYPE              The event type to send. Default: the provider's main sample
  -H, --header "N: V"      Add or replace a header. May be repeated
  --timeout SECONDS        How long the provider waits. Default: what it documents, else 10

Example:
  hookonce check http://localhost:3000/hooks/signclad -p signclad`,

  async run(args, host) {
    const { values: flags, positionals } = parseCommand(args, FLAGS, { maxPositionals: 1 });
    const { provider, ...endpoint } = await readTarget(positionals[0], flags, host);
    const knownMs =
      flags.timeout === undefined ? provider.answerTimeoutMs : parseTimeoutMs(flags.timeout);
    const target = { ...endpoint, timeoutMs: knownMs ?? ASSUMED_TIMEOUT_MS };

    const checks = await audit(target, provider, flags.type || undefined);
    const count = (result: Row['result']): number =>
      checks.filter((row) => row.result === result).length;
    const ok = count('fail') === 0;
    const notes = [
      'Responses cannot show whether a handler ran twice, or ran for a refused delivery.',
      ...(knownMs ? [] : [`The time limit is assumed: none is known for ${provider.name}.`]),
      ...noteOnRetries(provider),
    ];
    createPrinter(host, flags.json)({ ok, checks, notes }, [
      ...checks.flatMap(describe),
      { text: '' },
      { text: `${count('pass')} passed, ${count('fail')} failed, ${count('skip')} skipped.` },
      ...notes.map((text) => ({ text })),
    ]);
    return ok;
  },
};

function describe({ name, result, detail, fix }: Row): Line[] {
  const row = { label: result.toUpperCase(), tone: TONES[result], text: name.padEnd(19) + detail };
  return fix ? [row, { text: `      Fix: ${fix}` }] : [row];
}

function noteOnRetries({ name, retries }: Provider<object>): string[] {
  if (!retries) return [];
  const { when, detail } = retries;
  const notes = {
    always: `${name} retries a failed delivery: ${detail}.`,
    'on 5xx': `${name} retries a 5xx, and never a 4xx: ${detail}.`,
    'if enabled': `${name} retries only if you enable it (${detail}). Without that, use an inbox.`,
    never: `${name} never retries (${detail}). Use an inbox, or a failure loses the event.`,
  };
  return [notes[when]];
}
