import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { drawChart } from './chart.ts';
import { type Run, toMarkdown, withRun } from './published.ts';

const KEPT = join(import.meta.dirname, 'figures.json');
const PAGE = join(import.meta.dirname, '../../docs/performance.md');
const CHART = join(import.meta.dirname, '../../docs/performance.svg');
const MARKED = /(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)/s;

const rounded = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(value.toFixed(2)) : value;

/** Replaces one section's published figures, and draws the page's table and the chart again. */
export function record(titles: Record<string, string>, section: string, run: Run): void {
  const runs = withRun(JSON.parse(readFileSync(KEPT, 'utf8')), section, run);
  writeFileSync(KEPT, JSON.stringify(runs, rounded, 2));
  writeFileSync(PAGE, readFileSync(PAGE, 'utf8').replace(MARKED, toMarkdown(runs, titles)));

  const all = Object.values(runs).flatMap(({ figures }) => figures);
  const title = "Hookonce's speed as a multiple of each baseline. The tick is the target.";
  writeFileSync(CHART, drawChart(all, title));
}
