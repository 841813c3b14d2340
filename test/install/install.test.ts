import { execFile, spawn } from 'node:child_process';
import {
  copyFileSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { codeOf, ROOT, textOf } from '../docs/pages.ts';
import { startPostgres } from '../support/servers.ts';
import { freePort } from '../support/servers-process.ts';
import { describeWith } from '../support/servers-vitest.ts';

const PACKAGES = readdirSync(join(ROOT, 'packages'));
const { devDependencies } = JSON.parse(textOf('package.json'));
const asInWorkspace = (...names) =>
  names.map((name) => `'${name}@${devDependencies[name]}'`).join(' ');
const PEERS = asInWorkspace('express', 'koa', 'fastify', 'pg', 'ioredis', 'bullmq');
const tarball = (name) => join(ROOT, `tarballs/hookonce-${name}-0.1.0.tgz`);

// A user's shell has none of what pnpm sets for a script, nor the workspace's programs.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_registry)|pnpm_|NODE_PATH)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.startsWith(join(ROOT, 'node_modules')))
    .join(':'),
  HOOKONCE: ROOT,
  SIGNCLAD_SECRET: 'readme-secret',
};

function sh(cwd, script) {
  return new Promise((resolve, reject) => {
    execFile('bash', ['-ec', script], { cwd, env, maxBuffer: 2 ** 24 }, (error, stdout, stderr) =>
      error ? reject(new Error(`${script}\n${stdout}${stderr}`)) : resolve(stdout),
    );
  });
}

function emptyProject() {
  const folder = mkdtempSync(join(tmpdir(), 'hookonce-consumer-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'package.json'), '{"private":true}');
  return folder;
}

async function expectWorkingInstall(folder) {
  cpSync(join(import.meta.dirname, 'consumer'), folder, { recursive: true });
  for (const entry of ['esm.mjs', 'commonjs.cjs']) {
    expect((await sh(folder, `node ${entry}`)).trim().split('\n')).toEqual([
      'express processed duplicate',
      'koa processed duplicate',
      'fastify processed duplicate',
      'redisStore postgresStore sqliteStore enqueue',
    ]);
  }
  const command =
    'HOOKONCE_SECRET=s npx --no hookonce send http://endpoint.invalid -p stripe --curl';
  expect(await sh(folder, command)).toContain('stripe-signature: t=');
}

beforeAll(() => sh(ROOT, 'pnpm tarballs'));

test("the README's steps take a new user to a delivery", async () => {
  const folder = emptyProject();
  const [, install, send] = codeOf('README.md', 'sh');
  await sh(folder, install);
  writeFileSync(join(folder, 'app.mjs'), codeOf('README.md', 'ts')[0]);

  const port = await freePort();
  const app = spawn(process.execPath, ['app.mjs'], { cwd: folder, env: { ...env, PORT: port } });
  onTestFinished(() => app.kill());
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/`), { timeout: 20_000 });
  expect(await sh(folder, send.replace('3000', port))).toMatch(/"processed".*\n.*"duplicate"/);
});

test('from tarballs with npm, everything loads, and a strict consumer compiles', async () => {
  const folder = emptyProject();
  const types = asInWorkspace(
    'typescript',
    '@types/express',
    '@types/koa',
    '@types/pg',
    '@koa/bodyparser',
    'fastify-raw-body',
  );
  // @types/koa does not compile against the content-disposition 2 that npm would hoist for Express.
  const others = `${PEERS} ${types} @types/node@24 content-disposition@1`;
  await sh(folder, `npm install ${PACKAGES.map(tarball).join(' ')} ${others}`);
  await expectWorkingInstall(folder);
  copyFileSync(join(folder, 'strict.mts'), join(folder, 'strict.cts'));
  expect(await sh(folder, 'npx --no tsc')).toBe('');
});

// pg-boss needs Node 22, and so does running the example's TypeScript as it is.
if (process.features.typescript) {
  describeWith(['own postgres'], 'the pg-boss example', () => {
    test('compiles, and adds one job whatever fails', async () => {
      const folder = emptyProject();
      cpSync(join(ROOT, 'examples/pg-boss'), folder, { recursive: true });
      copyFileSync(join(import.meta.dirname, 'consumer/pg-boss.mjs'), join(folder, 'main.mjs'));
      const ours = ['core', 'providers', 'postgres'].map(tarball).join(' ');
      await sh(folder, `npm install ${ours} ${asInWorkspace('typescript', '@types/pg')}`);
      const flags = '--noEmit --strict --skipLibCheck --module nodenext --types node';
      expect(await sh(folder, `npx --no -- tsc ${flags} hand-off.ts`)).toBe('');

      const postgres = await startPostgres();
      onTestFinished(postgres.stop);
      expect(await sh(folder, `node main.mjs ${postgres.url}`)).toBe(
        '1 job, done after 3 attempts\n',
      );
    });
  });
}

test("each vendor's own SDK agrees with its preset", async () => {
  const folder = emptyProject();
  cpSync(join(import.meta.dirname, 'sdks'), folder, { recursive: true });
  await sh(folder, `npm install --ignore-scripts ${tarball('core')} ${tarball('providers')}`);
  const names = 'twilio sendgrid square hubspot discord whatsapp paddle zoom linear'.split(' ');
  expect(await sh(folder, 'node agree.js')).toBe(
    names.map((name) => `${name} true true false false\n`).join(''),
  );
});

test('from git with pnpm, everything loads', async () => {
  const folder = emptyProject();
  const all = [...new Set(['core', 'providers', ...PACKAGES])].join(' ');
  const [steps] = codeOf('docs/install.md', 'sh');
  writeFileSync(join(folder, 'pnpm-workspace.yaml'), 'allowBuilds:\n  msgpackr-extract: false\n');
  await sh(folder, `pnpm add ${PEERS}\n${steps.replace('core providers express cli', all)}`);
  await expectWorkingInstall(folder);
});

test.each([
  ['express', ['express']],
  ['koa', ['koa']],
  ['fastify', ['fastify']],
  ['postgres', ['pg']],
  ['redis', []],
  ['sqlite', []],
])('@hookonce/%s brings in %j, and no other framework or driver', async (name, expected) => {
  const folder = emptyProject();
  await sh(folder, `npm install --package-lock-only ${tarball('core')} ${tarball(name)}`);
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
  const heavy = ['express', 'koa', 'fastify', 'pg', 'ioredis', 'redis', 'bullmq', 'better-sqlite3'];
  expect(heavy.filter((each) => `node_modules/${each}` in packages)).toEqual(expected);
});

describe.each(PACKAGES)('the tarball of %s', (name) => {
  test('passes publint, and holds no test', async () => {
    expect(await sh(ROOT, `pnpm exec publint run ${tarball(name)} --strict`)).toContain('All good');
    expect(await sh(ROOT, `tar -tzf ${tarball(name)}`)).not.toMatch(/\.test\./);
  });

  if (name === 'cli') return;
  // Its Node 16 profile takes `require()` of an ES module to fail. On supported versions it works.
  test('passes Are the Types Wrong', async () => {
    const report = await sh(ROOT, `pnpm exec attw ${tarball(name)} --profile esm-only`);
    expect(report).toContain('node16 (from ESM)');
  });
});
