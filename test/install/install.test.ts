import { spawn } from 'node:child_process';
import { copyFileSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { codeOf, ROOT } from '../docs/pages.ts';
import { startPostgres } from '../support/servers.ts';
import { freePort } from '../support/servers-process.ts';
import { describeWith } from '../support/servers-vitest.ts';
import { asInWorkspace, emptyProject, env, PACKAGES, sh, tarball } from './projects.ts';

const PEERS = asInWorkspace(
  'express',
  'koa',
  'fastify',
  'pg',
  'ioredis',
  'bullmq',
  '@opentelemetry/api',
);

async function expectWorkingInstall(folder) {
  cpSync(join(import.meta.dirname, 'consumer'), folder, { recursive: true });
  for (const entry of ['esm.mjs', 'commonjs.cjs']) {
    expect((await sh(folder, `node ${entry}`)).trim().split('\n')).toEqual([
      'express processed duplicate',
      'koa processed duplicate',
      'fastify processed duplicate',
      'redisStore postgresStore sqliteStore enqueue instrument',
      'the dashboard lists the event',
    ]);
  }
  expect(await sh(folder, 'node one-copy.mjs')).toBe('0 differ\n');
  // Here `require` gets the CommonJS build.
  const withoutRequireEsm = await sh(folder, 'node --no-experimental-require-module commonjs.cjs');
  expect(withoutRequireEsm).toContain('fastify processed duplicate');
  const command =
    'HOOKONCE_SECRET=s npx --no hookonce send http://endpoint.invalid -p stripe --curl';
  expect(await sh(folder, command)).toContain('stripe-signature: t=');
}

test("the README's steps take a new user to a delivery", async () => {
  const folder = emptyProject();
  const [, install, send] = codeOf('README.md', 'sh');
  await sh(folder, install);
  writeFileSync(join(folder, 'app.mjs'), codeOf('README.md', 'ts')[0]);

  const port = await freePort();
  const app = spawn(process.execPath, ['app.mjs'], { cwd: folder, env: { ...env, PORT: port } });
  onTestFinished(() => app.kill());
  let printed = '';
  app.stdout.on('data', (text) => (printed += text));
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/`), { timeout: 20_000 });
  expect(await sh(folder, send.replace('3000', port))).toMatch(/"processed".*\n.*"duplicate"/);
  expect([printed]).toEqual(codeOf('README.md', 'text'));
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
  await sh(
    folder,
    `pnpm add ${PEERS}\n${steps.replace('core providers express cli dashboard', all)}`,
  );
  await expectWorkingInstall(folder);
});
