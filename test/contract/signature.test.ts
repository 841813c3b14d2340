import { describe, expect, test, vi } from 'vitest';
import {
  DUPLICATE,
  digestOf,
  eventJson,
  HEADER,
  open,
  post,
  refusal,
  SECRET,
  signed,
} from '../support/client.ts';
import { HOSTS } from './hosts.ts';

const T = 1_790_000_000;
const now = () => T * 1000;
const body = eventJson();
const good = digestOf(body, T);
const other = digestOf(body, T, 'another secret');
const at = (t) => `t=${t},v1=${digestOf(body, t)}`;

const ACCEPTED = {
  'the good v1 first': `t=${T},v1=${good},v1=${other}`,
  'the good v1 last': `t=${T},v1=${other},v1=${good}`,
  'upper-case hex': `t=${T},v1=${good.toUpperCase()}`,
  'an unknown v2': `t=${T},v2=later,v1=${good}`,
  'spaces after commas': `t=${T}, v1=${other}, v1=${good}`,
  '300 s old': at(T - 300),
  '300 s ahead': at(T + 300),
};

const REFUSED = {
  'no header': [undefined, 'signature_missing'],
  'an empty header': ['', 'signature_missing'],
  'an empty v1': [`t=${T},v1=`, 'signature_malformed'],
  'a v1 of 63 characters': [`t=${T},v1=${good.slice(1)}`, 'signature_malformed'],
  'a v1 of 65 characters': [`t=${T},v1=${good}0`, 'signature_malformed'],
  'a non-ASCII v1': [`t=${T},v1=${'é'.repeat(64)}`, 'signature_malformed'],
  'a good v1 with zz appended': [`t=${T},v1=${good}zz`, 'signature_malformed'],
  'two t values': [`t=${T},${at(T)}`, 'signature_malformed'],
  't=abc': [at('abc'), 'signature_malformed'],
  't=1e9': [at('1e9'), 'signature_malformed'],
  'a t of 20 digits': [at('9'.repeat(20)), 'signature_malformed'],
  '301 s old': [at(T - 301), 'timestamp_out_of_range'],
  '301 s ahead': [at(T + 301), 'timestamp_out_of_range'],
  'another secret': [`t=${T},v1=${other}`, 'signature_mismatch'],
};

describe.each(HOSTS)('$name', ({ start }) => {
  test('a signature line that a proxy repeated is accepted', async () => {
    const { url } = await start();
    const { body, headers } = signed(eventJson());
    const twice = { ...headers, [HEADER]: [headers[HEADER], headers[HEADER]] };
    expect((await post(url, { body, headers: twice })).status).toBe(200);
  });

  test.each(Object.entries(ACCEPTED))('%s is accepted', async (_, signature) => {
    const { url, run } = await start({ now });
    expect((await post(url, { body, headers: { [HEADER]: signature } })).status).toBe(200);
    expect(run).toHaveBeenCalledOnce();
  });

  test.each(Object.entries(REFUSED))('%s is refused', async (_, [signature, code]) => {
    const { url, run, errors } = await start({ now });
    const response = await post(url, { body, headers: { [HEADER]: signature } });
    expect(response).toMatchObject(refusal(401, code));
    expect(run).not.toHaveBeenCalled();
    expect(errors).toMatchObject([{ code }]);
    for (const hidden of [SECRET, good, body]) expect(errors[0].message).not.toContain(hidden);
  });

  test('a changed body is refused, and does not suppress the real one', async () => {
    const { url, run } = await start();
    const delivery = signed(body);
    const forged = { ...delivery, body: body.replace('completed', 'cancelled') };
    expect(await post(url, forged)).toMatchObject(refusal(401, 'signature_mismatch'));
    await post(url, delivery);
    expect(run.mock.calls).toMatchObject([[{ type: 'envelope.completed' }, {}]]);
  });

  test('a stale header is refused before the body or the tenant is asked for', async () => {
    const tenant = vi.fn();
    const { url } = await start({ tenant });
    const { response } = open(url, { headers: { [HEADER]: at(1), 'content-length': 100 } });
    expect(await response).toMatchObject(refusal(401, 'timestamp_out_of_range'));
    expect(tenant).not.toHaveBeenCalled();
  });

  test('either secret of a rotation is accepted', async () => {
    const { url, run } = await start({ secret: async () => ['new', Buffer.from('old')] });
    await post(url, signed(eventJson(), { secret: 'new' }));
    await post(url, signed(eventJson(), { secret: 'old' }));
    expect(run).toHaveBeenCalledTimes(2);
  });

  test('a failed secret lookup answers 500', async () => {
    const { url } = await start({ secret: () => Promise.reject(new Error('vault is down')) });
    expect(await post(url, signed(body))).toMatchObject(refusal(500, 'secret_unavailable'));
  });

  test('tenants have their own secrets and their own records', async () => {
    const tenant = async (request) => {
      const id = new URL(request.url, 'http://localhost').searchParams.get('tenant');
      return id === 'unknown' ? undefined : { id, secret: `secret of ${id}` };
    };
    const { url, run } = await start({ tenant });
    const send = (to, as) =>
      post(`${url}?tenant=${to}`, signed(body, { secret: `secret of ${as}` }));

    expect(await send('a', 'b')).toMatchObject(refusal(401, 'signature_mismatch'));
    expect(await send('unknown', 'unknown')).toMatchObject(refusal(401, 'signature_mismatch'));
    await send('a', 'a');
    await send('b', 'b');
    expect(await send('a', 'a')).toMatchObject(DUPLICATE);
    expect(run.mock.calls.map(([event]) => event.tenant)).toEqual(['a', 'b']);
  });

  test.each(['GET', 'PUT', 'DELETE'])('%s answers 405 with Allow', async (method) => {
    const { url } = await start();
    expect(await post(url, { ...signed(''), method })).toMatchObject({
      ...refusal(405, 'method_not_allowed'),
      headers: { allow: 'POST' },
    });
  });
});
