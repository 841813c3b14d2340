import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import { ROOT, textOf } from '../docs/pages.ts';
import { freePort } from '../support/servers-process.ts';

export const PACKAGES = readdirSync(join(ROOT, 'packages'));
export const tarball = (name) => join(ROOT, `tarballs/hookonce-${name}-0.1.0.tgz`);

const { devDependencies } = JSON.parse(textOf('package.json'));
export const asInWorkspace = (...names) =>
  names.map((name) => `'${name}@${devDependencies[name]}'`).join(' ');

// A user's shell has none of what pnpm and Vitest set, nor the workspace's programs.
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_registry)|pnpm_|NODE_PATH|NODE_ENV)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.startsWith(join(ROOT, 'node_modules')))
    .join(':'),
  HOOKONCE: ROOT,
  SIGNCLAD_SECRET: 'readme-secret',
  // No tool may report home, or look for an update.
  DO_NOT_TRACK: '1',
  DENO_NO_UPDATE_CHECK: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  VERCEL_TELEMETRY_DISABLED: '1',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};

export function sh(cwd, script) {
  return new Promise((resolve, reject) => {
    execFile('bash', ['-ec', script], { cwd, env, maxBuffer: 2 ** 24 }, (error, stdout, stderr) =>
      error ? reject(new Error(`${script}\n${stdout}${stderr}`)) : resolve(stdout),
    );
  });
}

const newFolder = () => mkdtempSync(join(tmpdir(), 'hookonce-consumer-'));

export function emptyProject() {
  const folder = newFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'package.json'), '{"private":true}');
  return folder;
}

/** A copy of one folder of `apps`, with its dependencies and these tarballs, for a whole suite. */
export function installedApp(name, packages, others = '') {
  const app = {
    folder: '',
    sh: (script) => sh(app.folder, script),
    serve: (script) => serve(app.folder, script),
  };
  beforeAll(async () => {
    app.folder = newFolder();
    cpSync(join(import.meta.dirname, 'apps', name), app.folder, { recursive: true });
    await app.sh(`npm install ${packages.map(tarball).join(' ')} ${others}`);
  });
  afterAll(() => rmSync(app.folder, { recursive: true }));
  return app;
}

/** Starts a server that reads `PORT`, and resolves to its origin. */
export async function serve(cwd, script) {
  const port = await freePort();
  // A group of its own, because some of these programs start the real one as a child.
  const server = spawn('bash', ['-ec', script], {
    cwd,
    env: { ...env, PORT: port },
    detached: true,
  });
  let output = '';
  for (const stream of [server.stdout, server.stderr])
    stream.on('data', (text) => (output += text));
  let isRunning = true;
  const closed = once(server, 'close').then(() => (isRunning = false));
  onTestFinished(async ({ task }) => {
    if (isRunning) process.kill(-server.pid, 'SIGKILL');
    await closed;
    if (task.result?.state === 'fail') console.error(output);
  });

  const origin = `http://127.0.0.1:${port}`;
  const hasAnswered = () => fetch(origin).then(Boolean, () => false);
  await vi.waitUntil(async () => !isRunning || (await hasAnswered()), { timeout: 60_000 });
  if (!isRunning) throw new Error(`${script}\n${output}`);
  return origin;
}
