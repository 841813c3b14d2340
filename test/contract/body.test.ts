import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { memoryStore } from '@hookonce/core';
import { describe, expect, test, vi } from 'vitest';
import { eventJson, eventOfSize, open, post, refusal, signed } from '../support/client.ts';
import { gate } from '../support/gate.ts';
import { HOSTS } from './hosts.ts';

function watchedStore() {
  const store = memoryStore();
  return { claim: vi.spyOn(store, 'claim'), options: { store, namespace: 'test' } };
}

function sendHalf(url) {
  const { body, headers } = signed(eventJson());
  const opened = open(url, { headers: { ...headers, 'content-length': body.length } });
  opened.req.write(body.slice(0, 20));
  return opened;
}

describe.each(HOSTS)('$name', ({ start }) => {
  test('a body that no serialiser would write is verified byte for byte', async () => {
    const body = '{\n  "id": "a\\/b",\n  "type": "x",\n  "text": "\\u001B",\n  "n": 1.0\n}\r\n';
    const { url, run } = await start();
    await post(url, signed(body, { headers: { 'X-Extra': 'kept' } }));
    const [event, delivery] = run.mock.calls[0];
    expect(event.payload).toEqual({ id: 'a/b', type: 'x', text: '\u001B', n: 1 });
    expect(delivery.rawBody).toEqual(Buffer.from(body));
    expect(delivery.headers['x-extra']).toBe('kept');
  });

  test('an emoji split between two chunks arrives whole', async () => {
    const bytes = Buffer.from(eventJson({ text: '🖋' }));
    const { url, run } = await start();
    const { req, response } = open(url, signed(bytes));
    req.write(bytes.subarray(0, -4));
    await sleep(10);
    req.end(bytes.subarray(-4));
    expect((await response).status).toBe(200);
    expect(run.mock.calls[0][0].payload.text).toBe('🖋');
  });

  test('a signed byte order mark is accepted', async () => {
    const { url } = await start();
    expect((await post(url, signed(`\uFEFF${eventJson()}`))).status).toBe(200);
  });

  test.each([
    'application/webhook+json',
    'text/plain',
    'application/json; charset=UTF8',
    'application/x-www-form-urlencoded',
    'not a media type;;',
    '',
    undefined,
  ])('Content-Type %j is accepted, and reaches the handler unchanged', async (type) => {
    const { url, run } = await start();
    const response = await post(url, signed(eventJson(), { headers: { 'content-type': type } }));
    expect(response.status).toBe(200);
    expect(run.mock.calls[0][1].headers['content-type']).toBe(type);
  });

  test('500 kB and 2 MB pass the default limit', async () => {
    const { url } = await start();
    expect((await post(url, signed(eventOfSize(500_000)))).status).toBe(200);
    expect((await post(url, signed(eventOfSize(2_000_000)))).status).toBe(200);
  });

  test('exactly the limit is accepted, declared or chunked', async () => {
    const { url } = await start({ maxBodyBytes: 1000 });
    expect((await post(url, signed(eventOfSize(1000)))).status).toBe(200);
    const delivery = signed(eventOfSize(1000));
    const { req, response } = open(url, delivery);
    req.end(delivery.body);
    expect((await response).status).toBe(200);
  });

  test('one declared byte more is refused before the body is sent', async () => {
    const { url, errors } = await start({ maxBodyBytes: 1000 });
    const { response } = open(url, signed('', { headers: { 'content-length': 1001 } }));
    expect(await response).toMatchObject(refusal(413, 'body_too_large'));
    expect(errors[0].message).toContain('maxBodyBytes');
  });

  test('one chunked byte more is refused before the body ends', async () => {
    const { url } = await start({ maxBodyBytes: 1000 });
    const delivery = signed(eventOfSize(1001));
    const { req, response } = open(url, delivery);
    req.write(delivery.body);
    expect(await response).toMatchObject(refusal(413, 'body_too_large'));
  });

  test('a sender that is still writing gets to read its 413', async () => {
    const { url } = await start({ maxBodyBytes: 1000 });
    const delivery = signed(eventOfSize(4_000_000));
    const { req, response } = open(url, delivery);
    req.end(delivery.body);
    expect(await response).toMatchObject(refusal(413, 'body_too_large'));
  });

  test('a compressed body answers 415, and identity is no compression', async () => {
    const { url } = await start();
    const as = (encoding) => ({ headers: { 'content-encoding': encoding } });
    expect(await post(url, signed(gzipSync(eventJson()), as('gzip')))).toMatchObject(
      refusal(415, 'encoding_unsupported'),
    );
    expect((await post(url, signed(eventJson(), as('identity')))).status).toBe(200);
  });

  test('a sender that stops mid-body gets 408 and no claim', async () => {
    const { claim, options } = watchedStore();
    const { url } = await start({ ...options, bodyTimeoutMs: 30 });
    expect(await sendHalf(url).response).toMatchObject({
      ...refusal(408, 'body_timeout'),
      headers: { connection: 'close' },
    });
    expect(claim).not.toHaveBeenCalled();
  });

  test('a sender that aborts mid-body leaves no claim', async () => {
    const { claim, options } = watchedStore();
    const { url, server, results } = await start(options);
    const { req } = sendHalf(url);
    await once(server, 'request');
    await sleep(10);
    req.destroy();
    await expect.poll(() => results).toMatchObject([{ outcome: 'body_aborted' }]);
    expect(claim).not.toHaveBeenCalled();
  });

  test('a sender that aborts during the secret lookup does not hang the delivery', async () => {
    const lookup = gate();
    const { url, server, results } = await start({ secret: () => lookup.opened.then(() => 's') });
    const { req } = sendHalf(url);
    const [{ socket }] = await once(server, 'request');
    req.destroy();
    await new Promise((resolve) => socket.on('close', resolve));
    lookup.open();
    await expect.poll(() => results).toMatchObject([{ outcome: 'body_aborted' }]);
  });

  test.each([
    ['empty', ''],
    ['not JSON', 'id=1'],
    ['not UTF-8', Buffer.from('{"id":"é","type":"x"}', 'latin1')],
    ['null', 'null'],
    ['a list', '[]'],
    ['without an id', '{"type":"x"}'],
    ['with a null id', '{"id":null,"type":"x"}'],
    ['with an empty id', '{"id":"","type":"x"}'],
    ['with an object for an id', '{"id":{},"type":"x"}'],
    ['without a type', '{"id":"1"}'],
  ])('a signed body that is %s answers 400, store untouched', async (_, body) => {
    const { claim, options } = watchedStore();
    const { url } = await start(options);
    expect(await post(url, signed(body))).toMatchObject(refusal(400, 'payload_invalid'));
    expect(claim).not.toHaveBeenCalled();
  });

  test('a body that was read first and not kept answers 500 and names the fix', async () => {
    const { url, errors } = await start({ before: (req) => buffer(req.body ?? req) });
    expect(await post(url, signed(eventJson()))).toMatchObject(refusal(500, 'body_consumed'));
    expect(errors[0].message).toMatch(/before|Exempt/);
  });
});

describe.each(HOSTS.filter((host) => host.hasNodeRequest))('$name', ({ start }) => {
  test.each([
    ['req.rawBody', (bytes) => ({ rawBody: bytes, body: JSON.parse(bytes) })],
    ['req.rawBody as text', (bytes) => ({ rawBody: bytes.toString() })],
    ['a Buffer req.body', (bytes) => ({ body: bytes })],
    ['a string req.body', (bytes) => ({ body: bytes.toString() })],
  ])('bytes kept in %s are used, within the limit', async (_, keep) => {
    const before = async (req) => Object.assign(req, keep(await buffer(req)));
    const { url } = await start({ before, maxBodyBytes: 1000 });
    expect((await post(url, signed(eventJson({ text: 'é' })))).status).toBe(200);

    const tooLarge = signed(eventOfSize(1001));
    const { req, response } = open(url, tooLarge);
    req.end(tooLarge.body);
    expect((await response).status).toBe(413);
  });

  test('a paused request is read', async () => {
    const { url } = await start({ before: (req) => req.pause() });
    expect((await post(url, signed(eventJson()))).status).toBe(200);
  });

  test('a partly read request answers 500, not a mismatch', async () => {
    const before = (req) => once(req, 'readable').then(() => req.read(5));
    const { url } = await start({ before });
    expect(await post(url, signed(eventJson()))).toMatchObject(refusal(500, 'body_consumed'));
  });
});
