import * as presets from '@hookonce/providers';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

async function filesBundledFor(contents) {
  const stdin = { contents, resolveDir: import.meta.dirname };
  const options = {
    stdin,
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
    metafile: true,
  };
  return Object.keys(Object.values((await build(options)).metafile.outputs)[0].inputs).join('\n');
}

test.each(Object.keys(presets))('a bundle of %s holds no other preset', async (name) => {
  const files = await filesBundledFor(`export { ${name} } from '@hookonce/providers'`);
  const folders = new Set(files.match(/(?<=providers\/dist\/)(?!shared)[\w-]+(?=\/)/g));
  expect([...folders]).toEqual([name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)]);
  expect(files).not.toContain('inbox/');
});

test('a bundle of the plain middleware holds no inbox', async () => {
  const files = await filesBundledFor("export { webhook } from '@hookonce/core/fetch'");
  expect(files.match(/inbox\/.*/g)).toEqual(['inbox/intake.js']);
});
