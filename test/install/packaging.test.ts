// What the tarballs hold and ask for, which is the same on every version of Node.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../docs/pages.ts';
import { emptyProject, PACKAGES, sh, tarball } from './projects.ts';

test.each([
  ['express', ['express']],
  ['koa', ['koa']],
  ['fastify', ['fastify']],
  ['postgres', ['pg']],
  ['redis', []],
  ['sqlite', []],
  ['opentelemetry', []],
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
  test('passes Are the Types Wrong', async () => {
    const report = await sh(ROOT, `pnpm exec attw ${tarball(name)}`);
    expect(report).toContain('No problems found');
  });
});
