import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import * as presets from '@hookonce/providers';
import { expect, test } from 'vitest';
import { file, PROVIDERS, run, SECRET } from './run.ts';

// Misuse is found before anything is sent, and this name cannot resolve.
const URL = 'http://endpoint.invalid/';
const send = (...args) => ['send', URL, '--curl', '-p', 'bb-sign', ...args];

test('every preset has a name on the command line', () => {
  const names = PROVIDERS.map(({ name }) => name.replace('-', ''));
  expect(names).toEqual(expect.arrayContaining(Object.keys(presets).map((n) => n.toLowerCase())));
});

test.each(['send', 'check', 'listen', 'verify'])('%s has help with an example', async (name) => {
  expect(await run([name, '--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`Example:\n  hookonce ${name}`),
  });
});

test("check's help says that it sends real events", async () => {
  expect((await run(['check', '-h'])).stdout).toContain(
    'sends real, correctly signed sample events',
  );
});

test.each([
  [[], 'Usage:'],
  [['constructor'], 'Usage:'],
  [['send', '-p', 'bb-sign'], "endpoint's URL"],
  [['check', '-p', 'bb-sign'], "endpoint's URL"],
  [['send', 'localhost:3000', '-p', 'bb-sign'], 'http://'],
  [['send', 'http://a:b@endpoint.invalid', '-p', 'bb-sign'], 'Authorization'],
  [['send', URL], 'bb-sign, cecursign'],
  [['sned'], 'There is no command "sned".'],
  [send('--nope'), "Unknown option '--nope'.\n"],
  [send('extra'), 'Too many'],
  [send(`--secret=${SECRET}`), 'HOOKONCE_SECRET'],
  [send('--repeat', '0'), 'from 1 to 1000'],
  [send('--file', 'missing.json'), 'Cannot read missing.json'],
  [send('--file', 'any', '--type', 'x'), 'in the body'],
  [send('-H', 'no colon'), '"Name: value"'],
  [send('--signature-header', 'X'), 'suresign only'],
  [['send', URL, '--curl', '-p', 'github', '--backdate', '600'], 'signs no time'],
  [['verify', '-p', 'bb-sign'], 'either a saved delivery or --body'],
])('%j is misuse', async (args, message) => {
  expect(await run(args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('a missing or padded secret is misuse', async () => {
  expect((await run(send(), { env: {} })).stderr).toContain('Set HOOKONCE_SECRET');
  const env = { HOOKONCE_SECRET: `${SECRET}\n` };
  expect((await run(send(), { env })).stderr).toContain('whitespace');
});

test('colour is for a terminal without NO_COLOR', async () => {
  const args = ['verify', '-p', 'github', '--body', file('{}')];
  const env = { HOOKONCE_SECRET: SECRET };
  const hasColour = async (options) => (await run(args, options)).stdout.includes('\u001b[');
  expect(await hasColour({ env, isTTY: true })).toBe(true);
  expect(await hasColour({ env, isTTY: false })).toBe(false);
  expect(await hasColour({ env: { ...env, NO_COLOR: '1' }, isTTY: true })).toBe(false);
});

test('the executable passes on the exit status', () => {
  const bin = join(import.meta.dirname, '../../packages/cli/bin.js');
  const exec = (...args) => spawnSync(process.execPath, [bin, ...args], { encoding: 'utf8' });
  expect(exec('--version')).toMatchObject({ status: 0, stdout: '0.1.0\n' });
  expect(exec('send').status).toBe(2);
});
