import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

const inside = (folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);

export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  'SECURITY.md',
  ...inside('docs').filter((path) => path.endsWith('.md')),
  ...inside('docs/providers'),
  ...inside('packages').map((folder) => `${folder}/README.md`),
  ...inside('examples')
    .map((folder) => `${folder}/README.md`)
    .filter((path) => existsSync(join(ROOT, path))),
];

export const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');

export function blocksOf(page) {
  const blocks = textOf(page).matchAll(/^ *```(\w*)\n(.*?)^ *```$/gms);
  return [...blocks].map(([, language, code]) => ({ page, language, code }));
}

export const codeOf = (page, wanted) =>
  blocksOf(page).flatMap(({ language, code }) => (language === wanted ? [code] : []));
