#!/usr/bin/env node
import { main } from './dist/main.js';

// A reader such as `head` may leave before the output ends. A full disk must not pass for success.
process.stdout.on('error', ({ code }) => {
  if (code === 'EPIPE') return;
  process.stderr.write(`hookonce: The output cannot be written (${code}).\n`);
  process.exit(3);
});
process.stderr.on('error', () => {});

const status = await main(process.argv.slice(2), process);

// A connection to a silent server, or a provider's module, could keep the process alive.
process.stdout.write('', () => process.stderr.write('', () => process.exit(status)));
