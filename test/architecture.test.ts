import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const PACKAGES = join(import.meta.dirname, '../packages');
const CORE = join(PACKAGES, 'core/src');

// A folder may import itself and those after it.
const FOLDERS = [
  'testing',
  'hosts',
  'receiver',
  'inbox',
  'forward',
  'run',
  'provider',
  'verify',
  'event',
  'request',
  'store',
  'db',
  'observe',
  'errors.ts',
  'lib',
];

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((file) => /(?<!\.test)\.tsx?$/.test(file));
const files = sourcesIn(CORE);
const textOf = (file) => readFileSync(join(CORE, file), 'utf8');
const rankOf = (file) => FOLDERS.indexOf(file.split('/')[0]);
const isEntry = (file) => !file.includes('/') && rankOf(file) === -1;
const importsOf = (file, text) =>
  [...text.matchAll(/(?:from |import ?\(?)'(\.[^']*)'/g)].map(([, path]) =>
    join(dirname(file), path),
  );

test("imports between core's folders point one way", () => {
  const inner = files.filter((file) => !isEntry(file));
  expect(inner.filter((file) => rankOf(file) === -1)).toEqual([]);
  const upward = inner.flatMap((file) =>
    importsOf(file, textOf(file))
      .filter((imported) => rankOf(imported) < rankOf(file))
      .map((imported) => `${file} imports ${imported}`),
  );
  expect(upward).toEqual([]);
});

test.each(readdirSync(PACKAGES))("%s's imports form no circle, even of types", (name) => {
  const folder = join(PACKAGES, name, 'src');
  const cleared = new Set();
  const circles = [];
  function visit(file, trail) {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    if (trail.includes(file) || cleared.has(file)) return;
    for (const imported of importsOf(file, readFileSync(join(folder, file), 'utf8')))
      visit(imported, [...trail, file]);
    cleared.add(file);
  }
  for (const file of sourcesIn(folder)) visit(file, []);
  expect(cleared.size).toBeGreaterThan(0);
  expect(circles).toEqual([]);
});

// A released migration must do the same for ever, whatever becomes of the code around it.
test.each(['postgres', 'sqlite'])("%s's migrations import nothing", (name) => {
  const folder = join(PACKAGES, name, 'src/inbox/migrations');
  const migrations = sourcesIn(folder);
  const importing = migrations.filter((file) =>
    /^import\b|\b(import|require)\(|\bfrom '[^']*';$/m.test(
      readFileSync(join(folder, file), 'utf8'),
    ),
  );
  expect(migrations).toContain('1.ts');
  expect(importing).toEqual([]);
});

test.each(files.filter(isEntry))('%s holds only re-exports', (file) => {
  expect(
    textOf(file)
      .replace(/export (type )?{[^}]*} from '[^']*';/g, '')
      .trim(),
  ).toBe('');
});

test('only its own package imports OpenTelemetry, and only the API', () => {
  const found = readdirSync(PACKAGES).flatMap((name) =>
    sourcesIn(join(PACKAGES, name, 'src')).flatMap((file) => {
      const text = readFileSync(join(PACKAGES, name, 'src', file), 'utf8');
      return (text.match(/(?<=')@opentelemetry\/[^']*/g) ?? []).map((each) => `${name} ${each}`);
    }),
  );
  expect(new Set(found)).toEqual(new Set(['opentelemetry @opentelemetry/api']));
});
