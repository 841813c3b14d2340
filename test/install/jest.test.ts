import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { asInWorkspace, installedApp, PACKAGES } from './projects.ts';

async function expectJestToPass(app, flags = '') {
  // Not `--forceExit`: Jest must end by itself, with no timer of ours left running.
  const results = JSON.parse(await app.sh(`timeout 120 node_modules/.bin/jest --json ${flags}`));
  expect(results).toMatchObject({ success: true, numPendingTests: 0 });
}

describe.each(['29.7.0', '30.5.2'])('Jest %s', (version) => {
  const others = `jest@${version} ${asInWorkspace('express', 'koa', 'fastify', 'supertest')}`;
  const app = installedApp('jest', PACKAGES, others);

  test('with no configuration, it loads every entry and tests an app', async () => {
    copyFileSync(
      join(import.meta.dirname, 'consumer/entries.cjs'),
      join(app.folder, 'entries.cjs'),
    );
    await expectJestToPass(app);
  });
});

describe('NestJS 11', () => {
  const app = installedApp('nest', ['core', 'providers', 'express']);

  test('ts-jest compiles it to CommonJS, and its middleware and guard work', () =>
    expectJestToPass(app, '--preset ts-jest'));
});
