import { EventEmitter } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { testKeyPair } from '@hookonce/core/testing';
import { discord, sendgrid } from '@hookonce/providers';
import { expect, onTestFinished } from 'vitest';
import { main } from '../../packages/cli/src/main.ts';

export { PROVIDERS } from '../../packages/cli/src/providers.ts';

// Fit for every preset with a shared secret: Standard Webhooks decodes it, the others take it as text.
export const SECRET = 'whsec_Y29tbWFuZC1saW5lLXRlc3Qtc2VjcmV0';

const PRIVATE_KEYS = {
  discord: testKeyPair(discord()).privateKey,
  sendgrid: testKeyPair(sendgrid()).privateKey,
};

/** Signs and verifies for this provider. */
export const secretFor = ({ name }) => PRIVATE_KEYS[name] ?? SECRET;

const envFor = (args) => ({ HOOKONCE_SECRET: secretFor({ name: args[args.indexOf('-p') + 1] }) });

/** Starts the command line in this process. Every run also checks that no secret is printed. */
export function start(args, { env = envFor(args), isTTY = false } = {}) {
  const output = { stdout: '', stderr: '' };
  const stream = (name) => ({
    isTTY,
    write(text, done) {
      output[name] += text;
      done?.();
    },
  });
  const host = Object.assign(new EventEmitter(), {
    env,
    stdin: Object.assign(new PassThrough(), { isTTY }),
    stdout: stream('stdout'),
    stderr: stream('stderr'),
  });
  const json = () =>
    output.stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
  const finished = main(args, host).then((code) => {
    expect(output.stdout + output.stderr).not.toContain(SECRET.slice(6));
    return { code, ...output, json };
  });
  return { host, output, json, finished };
}

export const run = (args, options) => start(args, options).finished;

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'hookonce-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function file(content) {
  const path = join(scratchFolder(), 'file');
  writeFileSync(path, content);
  return path;
}
