import { hasSubscribers } from 'node:diagnostics_channel';
import { createRequire } from 'node:module';
import { memoryInbox } from '@hookonce/core/testing';
import { instrument } from '@hookonce/opentelemetry';
import { context, metrics, ROOT_CONTEXT, trace } from '@opentelemetry/api';
import { expect, onTestFinished, test, vi } from 'vitest';
import { stopSdk } from './sdk.ts';
import { instrumented, namespace, sdk, senderTo } from './support.ts';

const SENT = 'messaging.client.sent.messages';
const BACKLOG = 'messaging.hookonce.backlog.messages';
const commonJs = createRequire(import.meta.url)('../../packages/opentelemetry/dist/cjs/index.js');

test('before the SDK starts, it changes nothing, and then it reports', async () => {
  const inbox = memoryInbox();
  const send = senderTo({ inbox });
  instrumented({ inbox });
  expect(await send('early')).toBe('accepted');

  const { spans, by } = sdk();
  await expect.poll(() => by(BACKLOG)).toEqual({ '': 1 });
  await send('late');
  expect(await inbox.drain({ namespace, on: { paid() {} } })).toEqual({ processed: 2 });
  expect(await by(SENT)).toEqual({ '': 1 });
  expect(
    spans('process')
      .map(({ links }) => links.length)
      .sort(),
  ).toEqual([0, 1]);
});

test.each([
  ['the same', instrument],
  ['another', commonJs.instrument],
])(
  'a second call, of %s copy, doubles nothing, and the last `close` undoes it',
  async (_, again) => {
    const [{ spans, by, allMetrics }, inbox] = [sdk(), memoryInbox()];
    const [send, stats] = [senderTo({ inbox }), vi.spyOn(inbox, 'stats')];
    const [first, second] = [instrumented({ inbox }), again({ inbox })];
    onTestFinished(second.close);
    const counts = async () => [(await by(SENT))[''], spans().length, stats.mock.calls.length];

    await send('1');
    expect(await counts()).toEqual([1, 1, 1]);
    first.close();
    first.close();
    await send('2');
    expect(await counts()).toEqual([2, 2, 2]);
    second.close();
    await send('3');
    await allMetrics();
    expect(await counts()).toEqual([2, 2, 2]);
    expect(hasSubscribers('hookonce:delivery')).toBe(false);

    instrumented();
    await send('4');
    expect(await counts()).toEqual([3, 3, 2]);
  },
);

test('a handler that is running at `close` still ends its spans', async () => {
  const { spans } = sdk();
  const { close } = instrumented();
  expect(await senderTo({ on: { paid: close } })('1')).toBe('processed');
  expect(spans()).toHaveLength(2);
});

test('a wrong option throws, and instruments nothing', () => {
  expect(() => instrument({ inbox: {} })).toThrow(/`inbox`/);
  expect(() => instrument({ tracer: {} })).toThrow(/no option `tracer`/);
  expect(hasSubscribers('hookonce:delivery')).toBe(false);
});

const warnings = [];
function fail() {
  throw new Error('private');
}
const failing = new Proxy({}, { get: () => fail });
const managing = (run) => () => {
  sdk();
  context.disable();
  context.setGlobalContextManager({
    active: () => ROOT_CONTEXT,
    with: (_, work) => run(work),
    disable() {},
  });
};

test.each([
  ['a processor that throws at the start', () => sdk({ onStart: fail, onEnd() {} })],
  ['a processor that throws at the end', () => sdk({ onStart() {}, onEnd: fail })],
  [
    'spans that throw',
    () => trace.setGlobalTracerProvider({ getTracer: () => ({ startSpan: () => failing }) }),
  ],
  ['a meter provider that throws', () => metrics.setGlobalMeterProvider(failing)],
  ['a context manager that throws first', managing(fail)],
  ['a context manager that throws last', managing((work) => fail(work()))],
  ['a context manager that calls twice', managing((work) => [work(), work()])],
])('%s changes no outcome', async (_, breakSdk) => {
  vi.spyOn(process, 'emitWarning').mockImplementation((message, { code, detail }) => {
    warnings.push([code, `${message} ${detail}`.includes('private')]);
  });
  onTestFinished(stopSdk);
  breakSdk();
  const [inbox, ran] = [memoryInbox(), []];
  instrumented({ inbox });
  const on = { paid: ({ id }) => ran.push(id), bug: () => Promise.reject(new Error()) };
  const [plain, keeping] = [senderTo({ on }), senderTo({ inbox })];
  expect([await plain('1'), await plain('2', { type: 'bug' })]).toEqual([
    'processed',
    'handler_failed',
  ]);
  expect([await keeping('3'), await keeping('4', { type: 'bug' })]).toEqual([
    'accepted',
    'accepted',
  ]);
  expect(await inbox.drain({ namespace, on, onError() {} })).toEqual({
    processed: 1,
    handler_failed: 1,
  });
  expect(ran).toEqual(['1', '3']);
  // One for the whole process, without the error's message.
  expect(warnings).toEqual([['HOOKONCE_TELEMETRY_FAILED', false]]);
});
