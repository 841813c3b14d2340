import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FILTER_FLAGS } from '../../../packages/cli/src/inbox/filter.ts';
import { parseFlags } from '../../../packages/cli/src/inbox/flags.ts';
import { run, scratchFolder } from '../run.ts';

const inbox = (args, env = {}) => run(['inbox', ...args], { env });

test('each command has help with an example', async () => {
  const { stdout } = await inbox(['--help']);
  const names = stdout.match(/(?<=^ {2})[a-z]+/gm);
  expect(names).toHaveLength(11);
  for (const name of names) {
    expect(await inbox([name, '-h'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Example:\n  hookonce inbox ${name}`),
    });
  }
});

test.each([
  [[], 'Usage:'],
  [['constructor'], 'Usage:'],
  [['stauts'], 'There is no command "stauts".'],
  [['--json', 'status'], 'The command comes first.'],
  [['list', '--tennant', 'acme'], "Unknown option '--tennant'.\n"],
  [['list', '--state', 'broken'], 'failed'],
  [['list', '--limit', '0'], '--limit'],
  [['list', '--since', '2026-02-30'], '--since'],
  [['list', '--since', '1h', '--until', '2h'], 'before'],
  [['list', '--tenant', 'acme', '--no-tenant'], 'not both'],
  [['list', '--schema', 'webhooks'], 'no schemas'],
  [['list', '--table-prefix', 'a;b'], '--table-prefix'],
  [['list', '--encryption-key', 'x'], 'HOOKONCE_ENCRYPTION_KEY'],
  [['status', '--state', 'failed'], '--state'],
  [['status', '--quiet-after', '5'], '--quiet-after'],
  [['show'], 'ref'],
  [['show', 'one', 'two'], 'Too many'],
  [['show', 'one', '--ref', 'two'], 'Too many'],
  [['dismiss', '--state', 'failed', '--reason', 'Account', 'closed'], 'quotes'],
  [['erase', '--yes'], 'filter'],
  [['erase', '--tenant', '', '--yes'], '--tenant is empty'],
  [['erase', '--tenant', 'a', '--tenant', 'b'], 'twice'],
  [['replay', '--state', 'failed', '--reason', 'Fixed'], '--reason'],
  [['pause'], '--namespace'],
  [['pause', '--namespace', 'contracts', '--state', 'failed'], '--state'],
  [['pause', '--namespace', 'contracts', '--until', '2020-01-01'], 'future'],
])('%j is misuse', async (args, message) => {
  expect(await inbox(args, { HOOKONCE_DATABASE: join(scratchFolder(), 'x.db') })).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('a database URL in the place of the command is not printed', async () => {
  const { stderr } = await inbox(['postgres://app:hunter2@127.0.0.1/app', 'status']);
  expect(stderr).not.toContain('hunter2');
});

test('there is no default database', async () => {
  const stderr = expect.stringContaining('HOOKONCE_DATABASE');
  expect(await inbox(['list'])).toMatchObject({ code: 2, stderr });
});

test('a file that does not exist is not created without consent', async () => {
  const env = { HOOKONCE_DATABASE: join(scratchFolder(), 'typo.db') };
  const stderr = expect.stringContaining('typo.db');
  expect(await inbox(['list'], env)).toMatchObject({ code: 3, stderr });
  expect(await inbox(['migrate'], env)).toMatchObject({ code: 2, stderr });
  expect(existsSync(env.HOOKONCE_DATABASE)).toBe(false);
});

test.each([
  'mysql://app:hunter2@127.0.0.1/app',
  'app:hunter2@127.0.0.1/app',
  '"postgres://app:hunter2@127.0.0.1/app"',
  'host=127.0.0.1 password=hunter2',
  'postgres://app:hunter2@127.0.0.1:port/app',
  'postgres://127.0.0.1:1/hunter2@127.0.0.1/app',
  'postgres://127.0.0.1:1?hunter2@127.0.0.1/app',
  'postgres://127.0.0.1:1#hunter2@127.0.0.1/app',
])('%s is refused, and its password is not printed', async (address) => {
  for (const args of [['list', '--database', address], ['migrate', address], [address]]) {
    const { code, stdout, stderr } = await inbox(args);
    expect(code).toBe(2);
    expect(stdout + stderr).not.toContain('hunter2');
  }
});

test('a ref may begin with a dash', () => {
  for (const ref of ['-yJk3vQx9_ab12CD34ef56', '--Jk3vQx9_ab12CD34ef56']) {
    for (const args of [[ref], ['--ref', ref], [`--ref=${ref}`]]) {
      expect(parseFlags([...args, '--json'], FILTER_FLAGS)).toEqual({ ref, json: true });
    }
  }
});
