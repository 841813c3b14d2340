import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { acme, delivery, receiverWith } from '../../test/acme.ts';
import { memoryStore } from '../index.ts';

test('verify uses no store and calls no hook', async () => {
  const store = memoryStore();
  const claim = vi.spyOn(store, 'claim');
  const { verify, errors } = receiverWith({ store });
  expect(await verify(delivery())).toMatchObject({ ok: true, event: { key: 'acme::1' } });
  expect(await verify({ ...delivery(), body: '{}' })).toMatchObject({ ok: false });
  expect([claim.mock.calls, errors]).toEqual([[], []]);
});

test.each([
  ['in any letter case', (value) => ({ 'ACME-Signature': value, other: undefined })],
  ['as Headers', (value) => new Headers({ 'Acme-Signature': value })],
  ['as lists', (value) => ({ 'acme-signature': value.split(',') })],
])('headers are taken %s', async (_, shape) => {
  const { headers, body } = delivery();
  const result = await receiverWith().verify({ headers: shape(headers['acme-signature']), body });
  expect(result.ok).toBe(true);
});

test.each([
  ['a Buffer', (text) => Buffer.from(text)],
  ['part of a Uint8Array', (text) => new TextEncoder().encode(`xx${text}`).subarray(2)],
  ['an ArrayBuffer', (text) => new TextEncoder().encode(text).buffer],
  ['a function', (text) => async () => text],
])('the body is taken as %s', async (_, shape) => {
  const { headers, body } = delivery();
  expect((await receiverWith().verify({ headers, body: shape(body) })).ok).toBe(true);
});

test('a parsed body is never serialised again', async () => {
  const { headers, body } = delivery();
  const { error } = await receiverWith().verify({ headers, body: JSON.parse(body) });
  expect(error.code).toBe('body_consumed');
});

test("a provider's body limit is a default that the option overrides", async () => {
  const provider = acme({ maxBodyBytes: 5 });
  expect((await receiverWith({ provider }).verify(delivery())).error.code).toBe('body_too_large');
  expect((await receiverWith({ provider, maxBodyBytes: 99 }).verify(delivery())).ok).toBe(true);
});

test('handle takes a function, a map or the `on` option', async () => {
  const [single, mapped, fallback] = [vi.fn(), vi.fn(), vi.fn()];
  const { handle } = receiverWith({ store: false, on: { '*': fallback } });
  await handle(delivery(), single);
  await handle(delivery(), { a: mapped, '*': fallback });
  expect(await handle(delivery())).toEqual({
    status: 200,
    headers: { 'content-type': 'application/json; charset=utf-8' },
    body: '{"status":"processed"}',
  });
  for (const handler of [single, mapped, fallback]) expect(handler).toHaveBeenCalledOnce();
  await expect(receiverWith().handle(delivery())).rejects.toThrow('Without a handler');
});

test('a copy of the delivery keeps its signal', async () => {
  const handler = vi.fn();
  await receiverWith().handle(delivery(), (_event, context) => handler({ ...context }));
  expect(handler.mock.calls[0][0].signal).toBeInstanceOf(AbortSignal);
});

test('endpoints that share a store are kept apart by their namespaces', async () => {
  const store = memoryStore();
  const handler = vi.fn();
  for (const namespace of ['one', 'two', 'one']) {
    await receiverWith({ store, namespace }).handle(delivery(), handler);
  }
  expect(handler.mock.calls.map(([{ key }]) => key)).toEqual(['one::1', 'two::1']);
});

test('forget refuses an id, which would silently forget nothing', async () => {
  await expect(receiverWith().forget('1')).rejects.toThrow('`key`');
});

test('in any interleaving, copies never overlap and 2xx means the event ran to its end once', () => {
  const copies = fc.array(fc.record({ id: fc.constantFrom('1', '2'), fails: fc.boolean() }), {
    minLength: 2,
  });
  const holds = async (scheduler, sent) => {
    const later = () => scheduler.schedule(Promise.resolve());
    const slowed = Object.entries(memoryStore()).map(([name, call]) => [
      name,
      (...args) => later().then(() => call(...args)),
    ]);
    const store = Object.fromEntries(slowed);
    const replicas = [receiverWith({ store }), receiverWith({ store })];
    const [running, finished, faults] = [new Set(), new Set(), []];

    const deliveries = sent.map(async ({ id, fails }, index) => {
      await later();
      const { status } = await replicas[index % 2].handle(delivery({ id, type: 'a' }), async () => {
        if (running.has(id) || finished.has(id)) faults.push(`${id} ran again`);
        running.add(id);
        await later();
        running.delete(id);
        if (fails) throw new Error('failed');
        finished.add(id);
      });
      if (status === 200 && !finished.has(id)) faults.push(`${id} was acknowledged unfinished`);
    });
    await scheduler.waitFor(Promise.all(deliveries));
    expect(faults).toEqual([]);
  };
  return fc.assert(fc.asyncProperty(fc.scheduler(), copies, holds), { seed: 3, numRuns: 200 });
});
