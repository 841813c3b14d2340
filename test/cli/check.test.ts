import { createHmac, timingSafeEqual } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { webhook } from '@hookonce/core/node';
import { expect, onTestFinished, test } from 'vitest';
import { SECRET as EXAMPLE_SECRET, launch } from '../../examples/demo/launch.ts';
import { listen } from '../support/listen.ts';
import { PROVIDERS, run, SECRET, secretFor } from './run.ts';

async function audit(url, provider, options) {
  const { code, json } = await run(
    ['check', url, '-p', provider, '--json', '--timeout', '3'],
    options,
  );
  const [{ checks }] = json();
  const named = (result) => checks.filter((row) => row.result === result).map(({ name }) => name);
  for (const row of checks) expect(Boolean(row.fix)).toBe(row.result === 'fail');
  return { code, failed: named('fail'), skipped: named('skip') };
}

test.each(PROVIDERS)('a Hookonce receiver of $name passes', async (provider) => {
  const options = { provider, secret: secretFor(provider), publicUrl: () => `${origin}/` };
  const { origin } = await listen(
    webhook({ ...options, on: { '*': () => sleep(1) }, onError() {} }),
  );
  expect(await audit(origin, provider.name)).toMatchObject({ code: 0, failed: [] });
});

test.each(['express', 'koa', 'fastify'])('the %s example passes', async (name) => {
  const app = await launch(name);
  onTestFinished(app.stop);
  const env = { HOOKONCE_SECRET: EXAMPLE_SECRET };
  for (const provider of ['signclad', 'bb-sign']) {
    const result = await audit(`${app.origin}/hooks/${provider}`, provider, { env });
    expect(result).toEqual({ code: 0, failed: [], skipped: [] });
  }
});

/** A bb-sign receiver without Hookonce, which is sound but for one named fault. */
function receiverWith(fault) {
  const seen = new Set();
  const is = (name) => fault === name;

  async function statusFor(req) {
    const raw = await buffer(req);
    if (is('redirects')) return 308;
    if (is('refuses everything')) return 401;
    if (is('has a 100 kB limit') && raw.length > 100_000) return 413;
    const header = req.headers['x-bbsign-signature'];
    if (!header) return is('trusts unsigned deliveries') || is('verifies nothing') ? 200 : 401;

    const [, t] = /t=(\d+)/.exec(header);
    let body = raw;
    if (is('serialises again')) body = JSON.stringify(JSON.parse(raw));
    if (is('reads Latin-1')) body = raw.toString('latin1');
    const expected = createHmac('sha256', SECRET).update(`${t}.`).update(body).digest();
    const digests = [...header.matchAll(/v1=([^,]*)/g)].map(([, hex]) => Buffer.from(hex, 'hex'));
    const matches = (digest) =>
      (is('throws on a short digest') || digest.length === 32) && timingSafeEqual(digest, expected);
    const age = Date.now() / 1000 - t;
    const isFresh =
      is('ignores the time') || (is('checks the past only') ? age : Math.abs(age)) <= 300;
    const isSigned = (is('reads one signature') ? digests.slice(0, 1) : digests).some(matches);
    if (!(isSigned && isFresh) && !is('verifies nothing')) return 401;

    const { id, type } = JSON.parse(raw);
    if (type !== 'envelope.completed' && is('refuses unknown types')) return 400;
    if (type !== 'envelope.completed' && is('can hang')) return new Promise(() => {});
    if (seen.has(id)) return is('trips a unique index') ? 500 : 200;
    seen.add(id);
    return 200;
  }
  return async (req, res) => res.writeHead(await statusFor(req).catch(() => 500)).end();
}

test.each([
  ['has no fault', []],
  ['verifies nothing', ['tampered', 'wrong secret', 'unsigned', 'malformed', 'stale', 'future']],
  ['trusts unsigned deliveries', ['unsigned']],
  ['throws on a short digest', ['malformed']],
  ['ignores the time', ['stale', 'future']],
  ['checks the past only', ['future']],
  ['reads one signature', ['rotation']],
  ['serialises again', ['raw bytes']],
  ['reads Latin-1', ['non-ASCII']],
  ['has a 100 kB limit', ['large']],
  ['refuses unknown types', ['unknown type']],
  ['trips a unique index', ['duplicate', 'concurrent copies']],
  ['can hang', ['unknown type', 'answer time']],
  ['redirects', ['valid']],
])('a receiver that %s fails %j', async (fault, failed) => {
  const { origin } = await listen(receiverWith(fault));
  expect(await audit(origin, 'bb-sign')).toMatchObject({ code: failed.length ? 1 : 0, failed });
});

test('a receiver that refuses everything gets no credit for its refusals', async () => {
  const { origin } = await listen(receiverWith('refuses everything'));
  const { stdout } = await run(['check', origin, '-p', 'bb-sign']);
  expect(stdout).toMatch(/^FAIL {2}valid +401\n +Fix: /);
  expect(stdout).toContain('0 passed, 1 failed, 14 skipped.');
});

test('a receiver that says it processed a copy again fails', async () => {
  const provider = PROVIDERS.find(({ name }) => name === 'github');
  const options = { provider, secret: SECRET, store: false, on: { '*'() {} }, onError() {} };
  const { origin } = await listen(webhook(options));
  expect(await audit(origin, 'github')).toEqual({
    code: 1,
    failed: ['duplicate', 'concurrent copies'],
    skipped: ['stale', 'future', 'rotation'],
  });
});

test("the provider's own time limit and retries are used", async () => {
  const provider = PROVIDERS.find(({ name }) => name === 'yousign');
  const { origin } = await listen(
    webhook({ provider, secret: SECRET, on: { '*'() {} }, onError() {} }),
  );
  const { stdout } = await run(['check', origin, '-p', 'yousign']);
  expect(stdout).toMatch(/limit 1000 ms.*yousign retries only if you enable it/s);
});
