import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { asInWorkspace, installedApp, PACKAGES } from './projects.ts';

describe('TypeScript 5', () => {
  const types = asInWorkspace('@types/express', '@types/koa', '@types/pg');
  const app = installedApp('typescript', PACKAGES, types);

  describe.each(['typescript54', 'typescript59'])('%s', (compiler) => {
    const tsc = (flags) =>
      app.sh(
        `node node_modules/${compiler}/bin/tsc --strict --skipLibCheck --target es2022 ` +
          `--types node --declaration --outDir out ${flags}`,
      );

    test.each([
      ['--module commonjs', 'app.ts', 'app.js'],
      ['--module node16', 'app.cts', 'app.cjs'],
      ['--module nodenext', 'app.mts', 'app.mjs'],
      ['--module esnext --moduleResolution bundler', 'app.mts', 'app.mjs'],
    ])('%s compiles %s, which runs', async (flags, source, output) => {
      copyFileSync(join(app.folder, 'app.ts'), join(app.folder, source));
      expect(await tsc(`${flags} ${source}`)).toBe('');
      expect(await app.sh(`node out/${output}`)).toBe('hookonce enqueue redisStore sqliteStore\n');
    });

    test('what is imported and what is required have interchangeable types', async () => {
      expect(await tsc('--module node16 mixed.mts')).toBe('');
    });
  });
});
