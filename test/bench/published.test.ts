import { expect, test } from 'vitest';
import { textOf } from '../docs/pages.ts';
import { PUBLISHED, toMarkdown, withRun } from './published.ts';
import { tableRow } from './table.ts';

const [WORK] = PUBLISHED.verify;
const runOf = (machine, ...works) => ({
  machine,
  figures: works.map((work) => ({ work, value: 0.5, unit: 'x', atLeast: 1 })),
});
const before = { verify: runOf('old', WORK) };

test('a run replaces its section, and only its published figures are stored', () => {
  expect(withRun(before, 'verify', runOf('new', 'Other', WORK))).toEqual({
    verify: runOf('new', WORK),
  });
  expect(withRun(before, 'memory', runOf('new', 'Other'))).toEqual(before);
});

test('a skipped section keeps its figures, and one that ran must give them all', () => {
  expect(withRun(before, 'verify', runOf('new'))).toEqual(before);
  expect(() => withRun(before, 'verify', runOf('new', 'Renamed'))).toThrow(WORK);
});

test('the table shows a miss, each machine, and what has not been run', () => {
  const text = toMarkdown({ ...before, http: runOf('new', ...PUBLISHED.http) }, {});
  const lineWith = (part) => text.split('\n').find((line) => line.includes(part));
  expect(lineWith(WORK)).toContain('missed');
  expect([lineWith('bench verify`'), lineWith('bench http`')]).toEqual([
    expect.stringContaining('old'),
    expect.stringContaining('new'),
  ]);
  expect(lineWith(PUBLISHED.problems[0])).toContain('Not run');
});

test('the page has the stored figures, and the method of each section', () => {
  const squeeze = (text) => text.replace(/ +/g, ' ');
  const page = squeeze(textOf('docs/performance.md'));
  for (const { figures } of Object.values(JSON.parse(textOf('test/bench/figures.json')))) {
    for (const figure of figures) expect(page).toContain(squeeze(tableRow(figure)));
  }
  for (const section of Object.keys(PUBLISHED)) expect(page).toContain(`- **\`${section}\`:**`);
});
