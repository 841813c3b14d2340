// The figures that docs/performance.md shows: those that a user would decide by.
import type { Figure } from './figure.ts';
import { TABLE_HEAD, tableRow } from './table.ts';

export interface Run {
  machine: string;
  figures: Figure[];
}

/** By section. */
export type Runs = Record<string, Run>;

/** Each figure's `work`, by section. A section here needs its method on the page. */
export const PUBLISHED: Record<string, string[]> = {
  verify: ['Verify 1 KiB, against stripe'],
  http: [
    "Express dispatch, 32 connections, against Stripe's example",
    "Koa dispatch, 32 connections, against Stripe's example",
    "Fastify dispatch, 32 connections, against Stripe's example",
    "Express dispatch, 1 connection, against Stripe's example",
    "Koa attach, 1 connection, against Stripe's example",
  ],
  overload: [
    'PostgreSQL with once, offered 10 x capacity: successes',
    'PostgreSQL with once, offered 10 x capacity: normal after',
  ],
  'inbox-pg-boss': [
    'Accepting and then draining, against pg-boss',
    'Draining 1,000 at a time, against pg-boss',
  ],
  problems: [
    'PostgreSQL, problems() with 1,000,000 events and 10,000 tenants',
    'SQLite, problems() with 1,000,000 events and 10,000 tenants',
  ],
  migrating: [
    'PostgreSQL inbox, migrating 1,000,000 events from format 1',
    'SQLite inbox, migrating 1,000,000 events from format 1',
  ],
};

/** The published figures of `runs`, with those of one section replaced. */
export function withRun(runs: Runs, section: string, run: Run): Runs {
  // A section that this machine skips keeps its figures.
  const all = run.figures.length > 0 ? { ...runs, [section]: run } : runs;
  const chosen: Runs = {};
  for (const [name, works] of Object.entries(PUBLISHED)) {
    if (!all[name]) continue;
    const { machine, figures } = all[name];
    chosen[name] = { machine, figures: works.map((work) => findFigure(name, figures, work)) };
  }
  return chosen;
}

function findFigure(section: string, figures: Figure[], work: string): Figure {
  const figure = figures.find((each) => each.work === work);
  if (!figure) throw new Error(`The ${section} benchmark did not give "${work}".`);
  return figure;
}

/** The page's table, and then which command ran on which machine. */
export function toMarkdown(runs: Runs, titles: Record<string, string>): string {
  const rows = Object.entries(PUBLISHED).flatMap(([section, works]) => [
    `| **${titles[section] ?? section}** | | | | |`,
    ...(runs[section]?.figures.map(tableRow) ??
      works.map((work) => `| ${work} | Not run yet | | | |`)),
  ]);
  const machines = new Set(Object.values(runs).map(({ machine }) => machine));
  const commands = [...machines].map((machine) => {
    const sections = Object.keys(runs).filter((section) => runs[section]?.machine === machine);
    return `- \`pnpm bench ${sections.join(' ')}\` ran on ${machine}.`;
  });
  return [TABLE_HEAD, ...rows, '', ...commands, '', ''].join('\n');
}
