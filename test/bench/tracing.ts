// What tracing costs: without `instrument()` against the code before it, and with against without.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { memoryStore } from '@hookonce/core';
import { instrument } from '@hookonce/opentelemetry';
import { build } from 'esbuild';
import { startSdk, stopSdk } from '../telemetry/sdk.ts';
import { engines } from './engines.ts';
import type { Figure } from './figure.ts';
import { accept, type Build, endpoint, NAMESPACE } from './inboxes.ts';
import { race } from './rounds.ts';

const BEFORE_TRACING = '4fd64ed27620c2e995d2cf7863dd8f9c203f46e2';
const ROOT = join(import.meta.dirname, '../..');
const PACKAGES = ['core', 'providers', 'postgres', 'sqlite'];
const ENTRY = `
  export { createReceiver } from './packages/core/src/index.ts';
  export { stripe } from './packages/providers/src/index.ts';
  export { postgresInbox } from './packages/postgres/src/index.ts';
  export { sqliteInbox } from './packages/sqlite/src/index.ts';`;

// Many short rounds, so that a disturbance spoils few of them.
const ROUNDS = 21;
const EVENTS = { plain: 4_000, inbox: 400 };

type Builds = Record<'before' | 'off' | 'on', Build>;
/** One round's rates, by what they measure. */
type Round = () => Promise<Record<string, number>>;

const git = (...args: string[]): boolean =>
  spawnSync('git', args, { cwd: ROOT, stdio: 'ignore', timeout: 60_000 }).status === 0;

/** All three are bundled alike, and apart, so that none runs code that was optimised for another. */
async function loadBuilds(folder: string): Promise<Builds> {
  const archive = join(folder, 'source.tar');
  const sources = PACKAGES.map((name) => `packages/${name}/src`);
  execFileSync('git', ['archive', '-o', archive, BEFORE_TRACING, ...sources], { cwd: ROOT });
  execFileSync('tar', ['-xf', archive], { cwd: folder });

  async function load(name: string, root: string): Promise<Build> {
    const [core, outfile] = [join(root, 'packages/core/src'), join(folder, `${name}.mjs`)];
    await build({
      stdin: { contents: ENTRY, resolveDir: root },
      alias: {
        '@hookonce/core': join(core, 'index.ts'),
        '@hookonce/core/internal': join(core, 'internal.ts'),
      },
      tsconfigRaw: {},
      bundle: true,
      packages: 'external',
      format: 'esm',
      platform: 'node',
      outfile,
    });
    return import(pathToFileURL(outfile).href);
  }
  const [before, off, on] = await Promise.all([
    load('before', folder),
    load('off', ROOT),
    load('on', ROOT),
  ]);
  return { before, off, on };
}

/** The SDK records every span and metric, and exports none. */
async function instrumented(round: Round): ReturnType<Round> {
  let spans = 0;
  const done = async () => {};
  startSdk({ onStart() {}, onEnd: () => spans++, forceFlush: done, shutdown: done });
  const { close } = instrument();
  const rates = await round();
  close();
  stopSdk();
  assert(spans >= 2 * EVENTS.inbox);
  return rates;
}

async function* compare(
  builds: Builds,
  works: string[],
  prepare: (build: Build) => Promise<Round>,
): AsyncGenerator<Figure> {
  const [before, off, on] = [
    await prepare(builds.before),
    await prepare(builds.off),
    await prepare(builds.on),
  ];
  const ratio = await race({ before, off, on: () => instrumented(on) }, ROUNDS, { warmUps: 3 });
  for (const work of works) {
    const pick = (rates: Record<string, number>) => rates[work] as number;
    yield {
      work: `${work} without instrument(), against the code before tracing`,
      ...ratio('off', 'before', pick),
      atLeast: 0.95,
    };
    yield { work: `${work} with instrument(), against without`, ...ratio('on', 'off', pick) };
  }
}

async function* compareAll(builds: Builds): AsyncGenerator<Figure> {
  // No database and no socket, so any cost shows most here.
  const plain = 'Receiving in memory';
  yield* compare(builds, [plain], async (build) => {
    const store = memoryStore({ maxEntries: 1_000_000 });
    const send = endpoint({ store, on: { '*'() {} } }, build);
    return async () => ({ [plain]: await accept(send, EVENTS.plain) });
  });

  for await (const { name, create } of engines()) {
    const [accepting, draining] = [`${name} inbox accepting`, `${name} inbox draining`];
    const removals: (() => Promise<void>)[] = [];
    yield* compare(builds, [accepting, draining], async (build) => {
      const { inbox, remove } = await create(build);
      removals.push(remove);
      const send = endpoint({ inbox }, build);
      return async () => {
        const accepted = await accept(send, EVENTS.inbox);
        const startedAt = performance.now();
        const { processed } = await inbox.drain({ namespace: NAMESPACE, on: { '*'() {} } });
        const drained = (EVENTS.inbox * 1000) / (performance.now() - startedAt);
        assert.equal(processed, EVENTS.inbox);
        return { [accepting]: accepted, [draining]: drained };
      };
    });
    for (const remove of removals) await remove();
  }
}

export async function* measure(): AsyncGenerator<Figure> {
  const hasHistory =
    git('cat-file', '-e', BEFORE_TRACING) || git('fetch', '--no-tags', 'origin', BEFORE_TRACING);
  if (!hasHistory) return console.error("Skipped a benchmark that needs git's history.");
  // Under the workspace, so that the bundles find its drivers.
  const cache = join(ROOT, 'node_modules/.cache');
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, 'hookonce-tracing-'));
  try {
    yield* compareAll(await loadBuilds(folder));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
