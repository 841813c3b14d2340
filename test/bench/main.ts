import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpus, type } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import type { Figure } from './figure.ts';
import { record } from './record.ts';
import { TABLE_HEAD, tableRow } from './table.ts';

const SECTIONS = {
  verify: 'Verifying',
  http: 'Over HTTP',
  stores: 'Stores',
  overload: 'Overload',
  floods: 'Floods',
  scaling: 'Scaling',
  memory: 'Memory',
  'inbox-release': 'The inbox, against format 1',
  'inbox-pg-boss': 'The inbox, against pg-boss',
  'inbox-tenants': 'The inbox, with many tenants',
  'inbox-control': 'The inbox, with pauses and consumers',
  'inbox-encryption': 'The inbox, with encryption',
  'inbox-held': 'The inbox, under forged deliveries',
  'inbox-size': 'A large inbox',
  recovering: 'Recovering',
  migrating: 'Migrating an inbox',
  dashboard: 'The dashboard',
  problems: 'Finding problems',
  tracing: 'Tracing',
};
const NAMES = Object.keys(SECTIONS);

const { values, positionals } = parseArgs({
  options: { write: { type: 'boolean' } },
  allowPositionals: true,
});
if (positionals.some((name) => !NAMES.includes(name))) {
  console.error(`Usage: pnpm bench [--write] [${NAMES.join('] [')}]`);
  process.exit(2);
}

const machine = `Node ${process.versions.node}, ${type()}, ${cpus().length} cores of ${cpus()[0]?.model}`;
console.log(`${machine}\n\n${TABLE_HEAD}`);

for (const section of positionals.length > 0 ? positionals : NAMES) {
  // A full memory store warns that it evicts, which is the point here.
  const flags = ['--import', 'tsx', '--expose-gc', '--disable-warning=HOOKONCE_MEMORY_STORE_FULL'];
  const child = spawn(
    process.execPath,
    [...flags, join(import.meta.dirname, 'section.ts'), section],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const figures: Figure[] = [];
  const exited = once(child, 'exit');
  for await (const line of createInterface(child.stdout)) {
    const figure: Figure = JSON.parse(line);
    figures.push(figure);
    console.log(tableRow(figure));
  }
  if ((await exited)[0] !== 0) throw new Error(`The ${section} benchmark failed.`);
  if (values.write) record(SECTIONS, section, { machine, figures });
}
