import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { post, signed } from '../support/client.ts';
import { listen } from '../support/listen.ts';
import { PROVIDERS, run, SECRET, scratchFolder, secretFor, start } from './run.ts';

async function listener(...args) {
  const started = start(['listen', '--port', '0', ...args]);
  onTestFinished(async () => {
    started.host.emit('SIGINT');
    expect((await started.finished).code).toBe(0);
  });
  await expect.poll(() => started.output.stdout, { interval: 2 }).toContain('http');
  return { ...started, url: /http:\/\/127\.0\.0\.1:\d+\//.exec(started.output.stdout)[0] };
}

test.each(PROVIDERS)(
  '$name: verdicts are shown, and what is saved verifies alike',
  async ({ name }) => {
    const { url, json } = await listener('-p', name, '--json', '--save', scratchFolder());
    await run(['send', url, '-p', name, '--repeat', '2']);
    await run(['send', url, '-p', name, '--tamper']);

    const shown = json().slice(1);
    expect(shown.map(({ outcome }) => outcome)).toEqual([
      'processed',
      'duplicate',
      'signature_mismatch',
    ]);
    const env = { HOOKONCE_SECRET: secretFor({ name }) };
    const verified = await Promise.all(shown.map(({ saved }) => run(['verify', saved], { env })));
    for (const { saved } of shown)
      expect(readFileSync(saved, 'utf8')).not.toContain(SECRET.slice(6));
    expect(verified.map(({ code }) => code)).toEqual([0, 0, 1]);
  },
);

test('a saved delivery is format version 1, with the body of a refusal and no credentials', async () => {
  const folder = scratchFolder();
  const { url, json } = await listener('-p', 'bb-sign', '--json', '--save', folder);
  await post(url, { body: 'é', headers: { authorization: 'Bearer x', cookie: 'a=b', 'x-a': '1' } });
  expect(JSON.parse(readFileSync(json()[1].saved, 'utf8'))).toEqual({
    version: 1,
    provider: 'bb-sign',
    receivedAt: json()[1].receivedAt,
    headers: {
      host: new URL(url).host,
      connection: 'keep-alive',
      'content-length': '2',
      'x-a': '1',
    },
    bodyBase64: 'w6k=',
  });
});

test("a delivery's text reaches neither the terminal nor a file name as it is", async () => {
  const folder = scratchFolder();
  const { url, output } = await listener('-p', 'bb-sign', '--save', folder);
  await post(
    url,
    signed(JSON.stringify({ id: '../x', type: '\u001b]0;\n\u202e' }), { secret: SECRET }),
  );
  expect(output.stdout).toContain('processed  \\u001b]0;\\u000a\\u202e  bb-sign::..%2Fx');
  expect(readdirSync(folder)).toEqual([expect.stringMatching(/^[\w.-]+\.json$/)]);
});

test('a delivery that cannot be saved is not acknowledged', async () => {
  const folder = scratchFolder();
  const { url, output } = await listener('-p', 'bb-sign', '--save', folder);
  rmSync(folder, { recursive: true });
  expect((await run(['send', url, '-p', 'bb-sign'])).stdout).toMatch(/^500/);
  expect(output.stderr).toContain('ENOENT');
});

test('a port in use is misuse', async () => {
  const { server } = await listen(() => {});
  expect(
    await run(['listen', '-p', 'bb-sign', '--port', `${server.address().port}`]),
  ).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('EADDRINUSE'),
  });
});
