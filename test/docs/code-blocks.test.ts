import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { webhook } from '@hookonce/core/node';
import { signDelivery } from '@hookonce/core/testing';
import { bbSign } from '@hookonce/providers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SECRET, scratchFolder, start } from '../cli/run.ts';
import { listen } from '../support/listen.ts';
import { blocksOf, codeOf, PAGES, ROOT, textOf } from './pages.ts';

const BLOCKS = PAGES.flatMap(blocksOf);
// test/cli/inbox/manual.test.ts runs their `hookonce inbox` commands.
const CLI_PAGES = ['docs/cli.md', 'docs/runbook.md', 'packages/cli/README.md'];
// test/install runs these pages' commands, except the README's first two, and checks their output.
const INSTALL_PAGES = ['README.md', 'docs/install.md', 'docs/tutorial.md'];

test('every block is of a kind that a test covers', () => {
  const isCovered = ({ page, language }) =>
    ['ts', 'mermaid'].includes(language) ||
    (language === 'text' && INSTALL_PAGES.includes(page)) ||
    (language === 'sh' && [...CLI_PAGES, ...INSTALL_PAGES].includes(page));
  expect(BLOCKS.filter((block) => !isCovered(block))).toEqual([]);
});

test('every TypeScript block compiles as a module of its own', { timeout: 120_000 }, () => {
  const folder = join(ROOT, 'node_modules/.cache', `docs-${process.pid}`);
  mkdirSync(folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = PAGES.flatMap((page) =>
    codeOf(page, 'ts').map((code, index) => {
      const name = `${page.replaceAll('/', '-')}.${index + 1}.mts`;
      writeFileSync(join(folder, name), code);
      return name;
    }),
  );
  const project = {
    compilerOptions: {
      strict: true,
      module: 'nodenext',
      target: 'es2023',
      types: ['node'],
      noEmit: true,
      skipLibCheck: true,
    },
    files: [...files, join(import.meta.dirname, 'readers-app.d.ts')],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(project));

  expect(files.length).toBeGreaterThan(0);
  const tsc = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), ['-p', folder], { encoding: 'utf8' });
  expect(tsc).toMatchObject({ stdout: '', status: 0 });
});

test('every sample that makes a pg pool listens for its errors', () => {
  const count = (code, pattern) => code.match(pattern)?.length ?? 0;
  const isUnsafe = ({ code }) => count(code, /new (pg\.)?Pool\(/g) > count(code, /\.on\('error'/g);
  expect(BLOCKS.filter(isUnsafe)).toEqual([]);
});

test("the README's first commands are this workspace's scripts, on its pnpm", () => {
  const { packageManager, scripts } = JSON.parse(textOf('package.json'));
  const commands = codeOf('README.md', 'sh')[0].replace(/ +#.*/g, '');
  expect(commands).toBe(`npx -y ${packageManager} demo\nnpx -y ${packageManager} test\n`);
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(['demo', 'test']));
  expect(textOf('.ci/run')).toContain(`npx -y ${packageManager}`);
});

test('every hookonce command succeeds', async () => {
  const provider = bbSign();
  const { origin } = await listen(
    webhook({ provider, secret: SECRET, on: { '*'() {} }, onError() {} }),
  );
  const folder = scratchFolder();
  const { headers, body } = signDelivery({ provider, secret: SECRET });
  writeFileSync(join(folder, 'event.json'), body);
  writeFileSync(
    join(folder, 'headers.txt'),
    `X-BBSign-Signature: ${headers['x-bbsign-signature']}`,
  );

  const localise = (word) => {
    if (word === '8787') return '0';
    if (/^(\w+\.(json|txt|pem)|deliveries)$/.test(word)) return join(folder, word);
    return word.replace('http://localhost:3000', origin);
  };
  const lines = CLI_PAGES.flatMap((page) => codeOf(page, 'sh').join('').trim().split('\n'));
  for (const line of lines.filter((each) => !each.includes('hookonce inbox'))) {
    const { host, output, finished } = start(line.split(' ').slice(1).map(localise));
    if (line.startsWith('hookonce listen')) {
      const [url] = await vi.waitUntil(() => /http:\S+/.exec(output.stdout));
      await fetch(url, { method: 'POST', headers, body });
      const [saved] = readdirSync(join(folder, 'deliveries'));
      renameSync(join(folder, 'deliveries', saved), join(folder, 'saved.json'));
      host.emit('SIGINT');
    }
    expect(await finished, line).toMatchObject({ code: 0, stderr: '' });
  }
});
