import { execFile, spawnSync } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { webhook } from '@hookonce/core/node';
import { samplePayload } from '@hookonce/core/testing';
import { bbSign, signwell } from '@hookonce/providers';
import { describe, expect, test, vi } from 'vitest';
import { listen } from '../support/listen.ts';
import { file, PROVIDERS, run, SECRET, scratchFolder, secretFor } from './run.ts';

const publicUrl = 'https://example.com/hooks';

async function endpoint(provider = bbSign()) {
  const handler = vi.fn();
  const { origin } = await listen(
    webhook({
      provider,
      secret: secretFor(provider),
      publicUrl,
      on: { '*': handler },
      onError() {},
    }),
  );
  const send = (...args) =>
    run(['send', origin, '-p', provider.name, '--public-url', publicUrl, ...args]);
  return { origin, handler, send };
}

describe.each(PROVIDERS)('$name', (provider) => {
  test('a repeated sample runs once, and a tampered one is refused', async () => {
    const { handler, send } = await endpoint(provider);
    const type = provider.samples.types.at(-1);
    const repeated = await send('--repeat', '3', '--type', type, '--json');
    expect(repeated.json()).toMatchObject(
      Array(3).fill({ ok: true, status: provider.success?.status ?? 200 }),
    );
    expect(repeated.code).toBe(0);
    expect(await send('--tamper')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^401 .*signature_mismatch/),
    });
    expect(handler.mock.calls).toMatchObject([[{ type }, {}]]);
  });
});

const ODD_FILE = Buffer.from(
  '\uFEFF{ "id": "é\u2028", "type": "it\'s $(echo no) `x` \\u001b" }\r\n',
);

test('a file is sent byte for byte', async () => {
  const { handler, send } = await endpoint();
  expect((await send('--file', file(ODD_FILE))).code).toBe(0);
  expect(handler.mock.calls[0][1].rawBody).toEqual(ODD_FILE);
});

test('a file gets its hash written in where the payload carries it', async () => {
  const provider = signwell({ allowUnsignedPayload: true });
  const { handler, send } = await endpoint(provider);
  await send(
    '--file',
    file(`\uFEFF${JSON.stringify({ ...samplePayload(provider), mine: 1 })}\r\n`),
  );
  expect(handler.mock.calls[0][0].payload.mine).toBe(1);
});

test.each(['--backdate=600', '--backdate=-600'])('%s moves the signed time', async (flag) => {
  expect((await (await endpoint()).send(flag)).stdout).toContain('timestamp_out_of_range');
});

const lacksCurl = !process.env.HOOKONCE_REQUIRE_SERVERS && spawnSync('curl', ['--version']).error;
if (lacksCurl) process.stderr.write('Skipped the curl command: curl is not installed.\n');

test.skipIf(lacksCurl).each([
  ['printable', Buffer.from('{"id":"it\'s \\\\ $HOME; `echo no` $(echo no)","type":"@x"}')],
  ['unprintable', ODD_FILE],
])('the curl command sends a %s body unchanged, and --curl sends nothing', async (_, body) => {
  const { origin, handler } = await endpoint();
  const header = "X-Note: it's $(echo no)";
  const url = `${origin}/a'b?c=[1-2]&d`;
  const { stdout } = await run([
    'send',
    url,
    '-p',
    'bb-sign',
    '--file',
    file(body),
    '-H',
    header,
    '--curl',
  ]);
  expect(handler).not.toHaveBeenCalled();

  await promisify(execFile)('sh', ['-c', stdout], { env: { PATH: process.env.PATH } });
  expect(handler.mock.calls).toMatchObject([
    [{}, { rawBody: body, headers: { 'x-note': "it's $(echo no)" } }],
  ]);
});

async function sendTo(listener, ...args) {
  const { origin } = await listen((req, res) => buffer(req).then(() => listener(req, res)));
  return run(['send', origin, '-p', 'bb-sign', ...args]);
}

test('a redirect is a failure, and is not followed', async () => {
  const listener = vi.fn((_req, res) => res.writeHead(307, { location: '/elsewhere' }).end());
  expect(await sendTo(listener)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('redirect'),
  });
  expect(listener).toHaveBeenCalledOnce();
});

test('an answer cannot drive the terminal, show the secret or go on for ever', async () => {
  const { stdout } = await sendTo((_req, res) =>
    res.write(`\u001b[2J\u009b${SECRET}${'x'.repeat(99_999)}`),
  );
  expect(stdout).toMatch(/^200 .* \\u001b\[2J\\u009b\[secret]x{1,200}\n$/);
});

test('no answer is a failure that says why', async () => {
  expect((await sendTo(() => {}, '--timeout', '1')).stdout).toContain('no answer within 1000 ms');
  expect(await sendTo((req) => req.socket.destroy())).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^--- .*no answer/),
  });
});

test('a short secret is hidden where it is echoed, and not inside other words', async () => {
  const { origin } = await listen((_req, res) => res.end('{"status":"processed","secret":"s"}'));
  const { stdout } = await run(['send', origin, '-p', 'bb-sign'], {
    env: { HOOKONCE_SECRET: 's' },
  });
  expect(stdout).toContain('{"status":"processed","secret":"[secret]"}');
});

test.each(['discord', 'sendgrid', 'standard-webhooks'])(
  'keygen makes a key pair for %s',
  async (name) => {
    const keyFile = `${scratchFolder()}/key.pem`;
    const secret = (await run(['keygen', keyFile, '-p', name])).stdout.trim();
    const provider = PROVIDERS.find((each) => each.name === name);
    const { origin } = await listen(webhook({ provider, secret, on: { '*'() {} }, onError() {} }));
    for (const command of ['send', 'check']) {
      expect((await run([command, origin, '-p', name, '--secret-file', keyFile])).code).toBe(0);
      expect(
        (await run([command, origin, '-p', name], { env: { HOOKONCE_SECRET: secret } })).code,
      ).toBe(2);
    }
    expect(await run(['keygen', keyFile, '-p', name])).toMatchObject({ code: 2, stdout: '' });
  },
);

test.each(['acrobat-sign', 'documenso'])(
  '--curl for %s reads the secret from the environment',
  async (name) => {
    const { handler, send } = await endpoint(PROVIDERS.find((each) => each.name === name));
    const env = { ...process.env, HOOKONCE_SECRET: SECRET, no_proxy: '*' };
    await promisify(execFile)('sh', ['-c', (await send('--curl')).stdout], { env });
    expect(handler).toHaveBeenCalledOnce();
  },
);

test('--scenario sends a whole story, shuffled and repeated by its seed', async () => {
  const orders = [];
  for (const seed of ['1', '1', '2']) {
    const { handler, send } = await endpoint();
    const { code, json } = await send(
      '--scenario',
      'completed',
      '--subject',
      'doc',
      '--seed',
      seed,
      '--repeat',
      '2',
      '--json',
    );
    expect([code, json().length]).toEqual([0, 12]);
    expect(handler.mock.calls).toMatchObject(Array(6).fill([{ subject: 'doc' }, {}]));
    orders.push(handler.mock.calls.map(([{ id }]) => id));
  }
  expect(orders[1]).toEqual(orders[0]);
  expect(orders[2]).not.toEqual(orders[0]);
  expect(await (await endpoint()).send('--scenario', 'declined')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('It has: completed'),
  });
});
