// Run in a package after `tsc -b`. It adds dist/cjs, for tools that cannot `require()` an ES module.
import { execSync } from 'node:child_process';
import { copyFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const OUT = 'dist/cjs';

rmSync(OUT, { recursive: true, force: true });
execSync(
  `tsc --outDir ${OUT} --module commonjs --moduleResolution bundler --verbatimModuleSyntax false ` +
    '--composite false --noCheck',
  { stdio: 'inherit' },
);

// The text of the declarations is the same. Their package.json is what makes them CommonJS.
for (const file of readdirSync(OUT, { recursive: true })) {
  if (!file.endsWith('.js')) continue;
  const declarations = file.replace(/\.js$/, '.d.ts');
  copyFileSync(join('dist', declarations), join(OUT, declarations));
}
writeFileSync(join(OUT, 'package.json'), '{ "type": "commonjs", "sideEffects": false }\n');
