import { describe, expect, it } from 'vitest';
import { endpoint, hmac, NOW } from '../../test/harness.ts';
import { signclad } from './index.ts';

function signed(payload, more = {}) {
  const body = JSON.stringify(payload);
  const signature = `t=${NOW},v1=${hmac(`${NOW}.${body}`)}`;
  return { headers: { 'x-signclad-signature': signature, ...more }, body };
}

const type = 'document_completed';
const completed = { event: { id: 'e1', type, time: NOW, hash: hmac(`${type}@${NOW}`) } };
const PING_HEADER = { 'x-signclad-event': 'ping' };

describe('a ping', () => {
  it.each([
    [{ event: { id: 'e1', type: 'ping' } }, {}],
    [{ event: { type: 'ping' } }, {}],
    [{ event: { id: null, type: 'ping' }, data: null }, {}],
    [{ type: 'ping' }, {}],
    [{ event: 'ping' }, PING_HEADER],
    [{ event: { id: 'e1' } }, PING_HEADER],
    [{}, PING_HEADER],
  ])('gets 200 as %j with the headers %j, even with no handler', async (payload, headers) => {
    const { answer } = endpoint(signclad(), { unhandled: 'retry', on: { [type]: () => {} } });
    expect(await answer(signed(payload, headers))).toMatchObject({ status: 200 });
  });

  it('reaches a handler only when it has an id', async () => {
    const { deliver } = endpoint(signclad());
    expect(await deliver(signed({ event: { type: 'ping' } }))).toBe('ignored');
    expect(await deliver(signed({ event: { id: 'e1', type: 'ping' } }))).toBe('processed');
  });

  it('must be signed', async () => {
    const { deliver } = endpoint(signclad());
    expect(await deliver({ headers: PING_HEADER, body: '{}' })).toBe('signature_missing');
  });

  it('cannot be made of a real event by its unsigned header', async () => {
    const { deliver } = endpoint(signclad());
    expect(await deliver(signed(completed, PING_HEADER))).toBe('processed');
    expect(await deliver(signed({ event: { type } }, PING_HEADER))).toBe('payload_invalid');
  });
});

it('takes the id from the body, whatever the header says', async () => {
  const { deliver } = endpoint(signclad());
  await deliver(signed(completed, { 'x-signclad-event-id': 'e1' }));
  expect(await deliver(signed(completed, { 'x-signclad-event-id': 'e2' }))).toBe('duplicate');
});

describe('the legacy hash', () => {
  it('is no fallback for a missing or wrong body signature', async () => {
    const { deliver } = endpoint(signclad());
    const body = JSON.stringify(completed);
    expect(await deliver({ headers: {}, body })).toBe('signature_missing');
    expect(await deliver({ ...signed({}), body })).toBe('signature_mismatch');
  });

  it('needs consent', () => {
    expect(() => signclad({ scheme: 'legacy-hash' })).toThrow(/allowUnsignedPayload: true/);
  });

  it('is not chosen by a misspelt scheme', () => {
    expect(() => signclad({ scheme: 'legacy' })).toThrow(/'body-signature' or 'legacy-hash'/);
  });

  it.each([{ time: undefined }, { type: 1 }, { hash: 1 }])('is malformed with %o', async (part) => {
    const { deliver } = endpoint(signclad({ scheme: 'legacy-hash', allowUnsignedPayload: true }));
    const body = JSON.stringify({ event: { ...completed.event, ...part } });
    expect(await deliver({ headers: {}, body })).toBe('signature_malformed');
  });
});
