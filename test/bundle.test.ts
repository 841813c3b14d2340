import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import * as presets from '@hookonce/providers';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { scratchFolder } from './cli/run.ts';
import { textOf } from './docs/pages.ts';

async function inputsBundledFor(contents) {
  const stdin = { contents, resolveDir: import.meta.dirname };
  const options = {
    stdin,
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
    metafile: true,
  };
  return Object.values((await build(options)).metafile.outputs)[0].inputs;
}

const filesBundledFor = async (contents) =>
  Object.keys(await inputsBundledFor(contents)).join('\n');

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

test('a bundle of the plain middleware holds no OpenTelemetry, and next to no code for it', async () => {
  const inputs = await inputsBundledFor("export { webhook } from '@hookonce/core/fetch'");
  const ofTracing = Object.keys(inputs).filter((file) => /telemetry|tracer/.test(file));
  expect(ofTracing).toEqual(['packages/core/dist/observe/tracer.js']);
  expect(inputs[ofTracing[0]].bytesInOutput).toBeLessThan(300);
});

const SERVER = `
  import { createServer } from 'node:http';
  import { webhook } from '@hookonce/core/node';
  import { signDelivery } from '@hookonce/core/testing';
  import { stripe } from '@hookonce/providers';

  const signing = { provider: stripe(), secret: 'secret' };
  const server = createServer(webhook({ ...signing, on: { '*'() {} } }));
  server.listen(0, '127.0.0.1', async () => {
    // Large enough for raw-body, the CommonJS dependency, to read it.
    const delivery = signDelivery({ ...signing, payload: { id: '1', type: 'a', pad: 'x'.repeat(1e5) } });
    const url = 'http://127.0.0.1:' + server.address().port;
    console.log(await (await fetch(url, { method: 'POST', ...delivery })).text());
    process.exit();
  });`;

test.each([
  ['esm', 'app.mjs', /js: "(.*)"/.exec(textOf('docs/frameworks.md'))[1]],
  ['cjs', 'app.cjs', ''],
])('a bundle in the %s format, made as the manual says, runs', async (format, name, js) => {
  const outfile = join(scratchFolder(), name);
  const stdin = { contents: SERVER, resolveDir: import.meta.dirname };
  await build({ stdin, bundle: true, platform: 'node', format, banner: { js }, outfile });
  expect(String(execFileSync(process.execPath, [outfile]))).toBe('{"status":"processed"}\n');
});

test('a bundle that both imports and requires core holds one copy', async () => {
  const files = await filesBundledFor(
    "export * from '@hookonce/core'; export const required = require('@hookonce/core');",
  );
  expect(files.match(/.*\/errors\.js/g)).toHaveLength(1);
});
