import { createHmac } from 'node:crypto';
import { describe, expect, test, vi } from 'vitest';
import { acme, delivery, receiverWith, SECRET } from '../../test/acme.ts';

const verify = (changes, ...sent) =>
  receiverWith({ provider: acme(changes) }).verify(delivery(...sent));

test.each([
  [{ name: undefined }, '`name`'],
  [{ scheme: 'sha256' }, 'bodyHmac'],
  [{ id: undefined }, 'needs `id`'],
  [{ type: 5 }, 'a dotted path'],
  [{ ids: 'id' }, 'no option `ids`'],
])('the definition %j throws', (changes, fix) => {
  expect(() => acme(changes)).toThrow(fix);
});

test('a numeric id becomes text, unless the parser had to round it', async () => {
  expect((await verify({}, '{"id":0,"type":"a"}')).event.id).toBe('0');
  const { error } = await verify({}, '{"id":9007199254740993,"type":"a"}');
  expect(error.code).toBe('payload_invalid');
});

test('an id function that trips over the payload gives 400', async () => {
  expect((await verify({ id: (payload) => payload.data.id })).error.code).toBe('payload_invalid');
});

test.each([
  [1_790_000_000, '2026-09-21T14:13:20.000Z'],
  ['1790000000', '2026-09-21T14:13:20.000Z'],
  [0, '1970-01-01T00:00:00.000Z'],
  ['2026-09-21T16:13:20.123456+02:00', '2026-09-21T16:13:20.123456+02:00'],
  ['2026-13-45T00:00:00Z', undefined],
  ['yesterday', undefined],
  [1e300, undefined],
  [null, undefined],
])('a time of %j gives occurredAt %j', async (at, occurredAt) => {
  const { event } = await verify({ occurredAt: 'at' }, { id: '1', type: 'a', at });
  expect(event.occurredAt).toBe(occurredAt);
  expect(JSON.parse(JSON.stringify(event))).toStrictEqual(event);
});

test('an unsigned id or type cannot take the key of a real event', async () => {
  const fields = { id: { header: 'X-Id' }, type: { header: 'X-Type' } };
  const keyOf = async (payload, type) =>
    (await verify(fields, payload, { 'x-id': '1', 'x-type': type })).event.key;
  const real = await keyOf({ n: 1 }, 'a');
  expect(await keyOf({ n: 1 }, 'a')).toBe(real);
  expect(await keyOf({ n: 2 }, 'a')).not.toBe(real);
  expect(await keyOf({ n: 1 }, 'b')).not.toBe(real);
});

test('a missing header is reported with its lookalike, as one printable line', async () => {
  const { headers, body } = delivery();
  const renamed = { 'x-other\n\u001b': headers['acme-signature'], accept: '*/*' };
  const { error } = await receiverWith().verify({ headers: renamed, body });
  expect(error.message).toContain('"x-other\\n\\u001b" header looks like a signature');
});

describe('a scheme that signs only fields', () => {
  const scheme = { signs: 'fields', digestPath: 'hash', signedText: ({ type }) => type };
  const hash = createHmac('sha256', SECRET).update('a').digest('hex');
  const unsigned = { scheme, allowUnsignedPayload: true };

  test('needs allowUnsignedPayload', () => {
    expect(() => acme({ scheme })).toThrow('allowUnsignedPayload');
  });

  test('gives a forged payload a key of its own', async () => {
    const real = await verify(unsigned, { id: '1', type: 'a', hash });
    const forged = await verify(unsigned, { id: '1', type: 'a', hash, extra: 1 });
    expect(forged.event.key).not.toBe(real.event.key);
  });

  test.each([
    ['not JSON', 'signature_missing'],
    [{ id: '1', type: 'a' }, 'signature_missing'],
    [{ id: '1', type: 'a', hash: 5 }, 'signature_malformed'],
    [{ id: '1', hash }, 'signature_malformed'],
    [{ id: '1', type: 'b', hash }, 'signature_mismatch'],
  ])('refuses %j with %s', async (payload, code) => {
    expect((await verify(unsigned, payload)).error.code).toBe(code);
  });
});

test('a handshake is answered only when signed, and reaches no handler', async () => {
  const handler = vi.fn();
  const provider = acme({ handshake: ({ challenge }) => challenge && { challenge } });
  const receiver = receiverWith({ provider });
  const signed = delivery({ challenge: 'abc' });
  expect((await receiver.handle(signed, handler)).body).toBe('{"challenge":"abc"}');
  expect((await receiver.handle({ ...signed, headers: {} }, handler)).status).toBe(401);
  expect((await receiver.verify(signed)).error.message).toContain('handshake');
  expect(handler).not.toHaveBeenCalled();
});

test("a ping without a handler gets 200 even under unhandled: 'retry'", async () => {
  const provider = acme({ pingType: 'ping' });
  const { handle } = receiverWith({ provider, unhandled: 'retry', on: { b() {} } });
  expect((await handle(delivery({ id: '1', type: 'ping' }))).status).toBe(200);
  expect((await handle(delivery({ id: '2', type: 'a' }))).status).toBe(503);
});
