import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { delivery, receiverWith, SECRET } from '../../test/acme.ts';
import { giveUp } from '../run/control.ts';

const unsigned = { headers: {}, body: '{}' };

test.each([
  ['throw', () => JSON.parse('')],
  ['reject', () => Promise.reject(new Error('failed'))],
  ['never settle', () => new Promise(() => {})],
])('hooks that %s do not affect the answer', async (_, hook) => {
  vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  const { handle } = receiverWith({ onError: hook, onResult: hook, on: { a() {} } });
  expect((await handle(unsigned)).status).toBe(401);
  expect((await handle(delivery())).status).toBe(200);
});

test('every delivery is published on the diagnostics channel, without its payload', async () => {
  const tenant = () => ({ id: 't1', secret: SECRET });
  const { handle } = receiverWith({ secret: undefined, tenant, namespace: 'n', on: { a() {} } });
  const messages = [];
  const listener = (message) => messages.push(message);
  subscribe('hookonce:delivery', listener);
  onTestFinished(() => unsubscribe('hookonce:delivery', listener));

  await handle(delivery());
  await handle(unsigned);
  const always = { provider: 'acme', namespace: 'n', durationMs: expect.any(Number) };
  expect(messages).toEqual([
    { ...always, outcome: 'processed', status: 200, type: 'a', key: 'n:t1:1', tenant: 't1' },
    { ...always, outcome: 'signature_missing', status: 401 },
  ]);
});

test('the message of a `giveUp` cannot forge a line of the log', async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  const a = () => Promise.reject(giveUp('Zoë\n\u001b[2J\u202e'));
  await receiverWith({ onError: undefined, on: { a } }).handle(delivery());
  expect(log.mock.calls[0][1]).toContain('Zoë\\u000a\\u001b[2J\\u202e');
});

test('with nobody listening, a refusal is not even timed', async () => {
  const { handle } = receiverWith({ on: { a() {} } });
  const now = vi.spyOn(performance, 'now');
  await handle(unsigned);
  expect(now).not.toHaveBeenCalled();
});

describe('the default log', () => {
  function setUp(handler) {
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    const { handle } = receiverWith({ onError: undefined, on: { '*': handler } });
    return { handle, lines: () => log.mock.calls.map(([, line]) => line) };
  }

  test('has each code of refusal once a minute', async () => {
    const { handle, lines } = setUp(() => {});
    for (const sent of [unsigned, unsigned, { ...delivery(), body: '{}' }]) await handle(sent);
    expect(lines()).toHaveLength(2);
    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
    await handle(unsigned);
    expect(lines()).toHaveLength(3);
  });

  test("has each handler failure, with its stack but not the handler's message", async () => {
    const { handle, lines } = setUp(function markSigned() {
      throw Object.assign(new RangeError('private\n    at private'), { code: 'E_RANGE' });
    });
    await handle(delivery({ id: '1\n\u001b[2J', type: 'a' }));
    await handle(delivery());
    expect(lines()).toHaveLength(2);
    expect(lines()[0]).toMatch(/^\[hookonce] handler_failed \(acme::1%0A%1B%5B2J\): /);
    expect(lines()[0]).toMatch(/RangeError E_RANGE.*\n {4}at markSigned/);
    expect(lines()[0]).not.toContain('private');
  });
});
