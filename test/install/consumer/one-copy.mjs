// Counts the exports that `import` and `require` take from different copies.
import { createRequire } from 'node:module';
import entries from './entries.cjs';

const require = createRequire(import.meta.url);
const areSame = [];
for (const entry of entries) {
  const [imported, required] = [await import(entry), require(entry)];
  areSame.push(...Object.keys(imported).map((name) => imported[name] === required[name]));
}
console.log(areSame.length > 0 ? `${areSame.filter((is) => !is).length} differ` : 'no exports');
