import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { acme, delivery, receiverWith, SECRET } from '../../test/acme.ts';
import { memoryStore, rawBodyOf, verifyWebhookSignature } from '../index.ts';

const succeed = () => {};

test('a finished event is a duplicate, even if its schema is stricter now', async () => {
  const store = memoryStore();
  await receiverWith({ store }).handle(delivery(), succeed);
  const strict = receiverWith({ store, schemas: { a: z.object({ total: z.number() }) } });
  expect((await strict.handle(delivery(), succeed)).body).toContain('duplicate');
  for (const _attempt of [1, 2]) {
    expect((await strict.handle(delivery({ id: '2', type: 'a' }), succeed)).status).toBe(400);
  }
});

test("a handshake's reply is sent in the place of the acknowledgement", async () => {
  const handshake = ({ challenge }) => challenge && { challenge };
  const { handle } = receiverWith({ provider: acme({ acknowledgement: 'Thanks', handshake }) });
  expect((await handle(delivery({ challenge: 'c' }), succeed)).body).toBe('{"challenge":"c"}');
  expect((await handle(delivery(), succeed)).body).toBe('Thanks');
});

test('an event leads to its exact bytes, and is still plain data', async () => {
  const body = '{"id":"1","type":"a","customer":731900000000000123}';
  const { event } = await receiverWith().verify(delivery(body));
  expect(rawBodyOf(event).toString()).toBe(body);
  expect(structuredClone(event)).toStrictEqual(event);
});

describe('a refusal keeps what was known', () => {
  const tenant = (secret) => ({ secret: undefined, tenant: () => ({ id: 'north', secret }) });

  test.each([
    ['signature_mismatch', 'stale', delivery()],
    ['secret_unavailable', '', delivery()],
    ['payload_invalid', SECRET, delivery('not JSON')],
    ['body_too_large', SECRET, delivery('x'.repeat(101))],
  ])('%s has the tenant', async (code, secret, request) => {
    const onResult = vi.fn();
    const { handle, errors } = receiverWith({ ...tenant(secret), maxBodyBytes: 100, onResult });
    await handle(request, succeed);
    expect(errors).toMatchObject([{ code, tenant: 'north' }]);
    expect(onResult.mock.calls).toMatchObject([[{ outcome: code, tenant: 'north' }]]);
  });

  test.each(['id', 'type'])('what the `%s` function threw is the cause', async (part) => {
    const provider = acme({ [part]: (payload) => payload.missing.value });
    const { error } = await receiverWith({ provider }).verify(delivery());
    expect(error).toMatchObject({ code: 'payload_invalid', cause: expect.any(TypeError) });
  });
});

describe('forget', () => {
  test.each([
    ['acme::1', { provider: acme({ id: { header: 'X-Id' } }) }, /end in a digest/],
    ['other::1', {}, /start with "acme:"/],
    ['acme:north:1', {}, /nothing between/],
    ['acme::1', { secret: undefined, tenant() {} }, /tenant's id/],
    ['acme::50%', {}, /escaped/],
  ])('refuses %s, which the endpoint cannot have made', async (key, options, fault) => {
    const forgetting = receiverWith(options).forget(key);
    await expect(forgetting).rejects.toThrow(fault);
    await expect(forgetting).rejects.toThrow(/To learn a key/);
  });

  test('takes the key of another endpoint, if their store holds it', async () => {
    const store = memoryStore();
    store.complete('other::1', 60_000);
    await receiverWith({ store }).forget('other::1');
    expect(store.claim('other::1', 'a', 1000)).toBe('claimed');
  });
});

describe.each([
  ['an ArrayBuffer', (bytes) => new Uint8Array(bytes).buffer],
  ['a Uint8Array', (bytes) => new Uint8Array(bytes)],
  ['a part of a DataView', (bytes) => new DataView(new Uint8Array([0, ...bytes]).buffer, 1)],
])('bytes in %s', (_, contain) => {
  const { headers, body: text } = delivery();
  const [body, secret] = [text, SECRET].map((each) => contain(Buffer.from(each)));

  test('serve as the body and as the secret', async () => {
    expect(verifyWebhookSignature(headers['acme-signature'], body, secret)).toBe(true);
    expect((await receiverWith({ secret }).verify({ headers, body })).ok).toBe(true);
  });
});
