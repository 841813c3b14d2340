// Libraries that apps have beside Hookonce, and the oldest versions of its peers.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { signDelivery } from '@hookonce/core/testing';
import { beforeAll, describe, expect, test } from 'vitest';
import { ROOT, textOf } from '../docs/pages.ts';
import { startPostgres } from '../support/servers.ts';
import { describeWith } from '../support/servers-vitest.ts';
import { deliver, signing } from './deliveries.ts';
import { asInWorkspace, installedApp, sh } from './projects.ts';

const TSC = 'npx --no -- tsc --noEmit --strict --skipLibCheck --module nodenext --types node';

describe('beside other libraries', () => {
  const { dependencies } = JSON.parse(textOf('examples/query-builders/package.json'));
  const builders = Object.entries(dependencies).map((each) => each.join('@'));
  const others = asInWorkspace('koa', '@koa/router', 'fastify', 'pg', '@types/pg', 'typescript');
  const ours = ['core', 'providers', 'koa', 'fastify', 'postgres'];
  const app = installedApp('libraries', ours, `${others} ${builders.join(' ')}`);

  test.each(['hook-first', 'parser-first'])('koa-body works in the order %s', async (order) => {
    const origin = await app.serve(`node koa-body.js ${order}`);
    const genuine = signDelivery(signing);
    const tampered = { ...genuine, body: `${genuine.body} ` };
    expect(await deliver(`${origin}/hook`, tampered)).toBe('401 signature_mismatch');
    expect(await deliver(`${origin}/hook`, genuine)).toBe('200 processed');
    expect(await deliver(`${origin}/hook`, genuine)).toBe('200 duplicate');
    expect(await deliver(`${origin}/echo`, genuine)).toBe(`200 ${genuine.body}`);
  });

  test("Fastify's rate limit obeys routeOptions, and Swagger lists one operation of ours", async () => {
    const origin = await app.serve('node fastify-plugins.js');
    const statuses = [];
    for (const path of ['hook', 'hook', 'hook', 'limited', 'limited', 'limited'])
      statuses.push((await deliver(`${origin}/${path}`, signDelivery(signing))).slice(0, 3));
    expect(statuses.join(' ')).toBe('200 200 200 200 200 429');

    const paths = await (await fetch(`${origin}/hook`)).json();
    expect(Object.keys(paths['/hook']).sort()).toEqual(['get', 'post']);
    expect(Object.keys(paths['/limited'])).toEqual(['post']);
  });

  describeWith(['own postgres', 'Node 22'], 'on PostgreSQL', () => {
    let url: string;
    beforeAll(async () => {
      const postgres = await startPostgres();
      url = postgres.url;
      return postgres.stop;
    });

    test.each(['knex', 'kysely'])("the marker follows %s's transaction", async (name) => {
      cpSync(join(ROOT, `examples/query-builders/${name}.ts`), join(app.folder, `${name}.ts`));
      expect(await app.sh(`${TSC} ${name}.ts`)).toBe('');
      expect(JSON.parse(await app.sh(`node spend.js ${name} ${url}`))).toEqual({
        overdrawn: '23514',
        took: 1,
        another: true,
        credits: 3,
      });
    });

    test("the store runs on Neon's pool", async () => {
      expect(await app.sh(`node neon.js ${url}`)).toBe(
        '{"status":"processed"}\n{"status":"duplicate"}\n',
      );
    });
  });
});

describeWith(['own redis', 'own postgres'], 'the oldest peers', () => {
  const ours = ['core', 'express', 'koa', 'postgres', 'bullmq'];
  const app = installedApp('oldest', ours, asInWorkspace('typescript', '@types/node'));

  test.each([
    ['express', 'express'],
    ['koa', 'koa'],
    ['postgres', 'pg'],
    ['bullmq', 'bullmq'],
  ])('@hookonce/%s accepts no older %s than the one tested', (name, peer) => {
    const { version } = JSON.parse(
      readFileSync(join(app.folder, 'node_modules', peer, 'package.json')),
    );
    const { peerDependencies } = JSON.parse(textOf(`packages/${name}/package.json`));
    expect(peerDependencies[peer].split(' ')[0]).toBe(`^${version}`);
  });

  test("BullMQ's types fit", async () => {
    expect(await app.sh(`${TSC} queue.ts`)).toBe('');
  });

  test("the workspace's tests pass on them", async () => {
    const files = 'contract/{express,koa,dedupe}.test stores/{bullmq,redis-faults,postgres}.test';
    const vitest = 'pnpm exec vitest run --config test/install/oldest.config.ts';
    expect(await sh(ROOT, `OLDEST=${app.folder} ${vitest} ${files}`)).toMatch(
      /Test Files.*6 passed/,
    );
  });
});
