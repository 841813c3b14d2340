import { sign, verify } from '@octokit/webhooks-methods';
import { expect, it } from 'vitest';
import { endpoint, SECRET } from '../../test/harness.ts';
import { github } from './index.ts';

const payload = { action: 'opened', title: 'a+b & c=100% Año 🖋' };
const json = JSON.stringify(payload);
const form = new URLSearchParams({ payload: json }).toString();

async function signedBySdk(body, more = {}) {
  const signature = await sign(SECRET, body);
  const headers = {
    'x-hub-signature-256': signature,
    'x-github-delivery': 'g1',
    'x-github-event': 'issues',
  };
  return { headers: { ...headers, ...more }, body };
}

it.each([
  ['JSON', json, 'application/json'],
  ['a form', form, 'application/x-www-form-urlencoded'],
  ['a form', form, undefined],
  ['JSON', json, 'application/x-www-form-urlencoded'],
])('reads %s that the SDK signed (%#)', async (_, body, contentType) => {
  const { deliver, events } = endpoint(github());
  await deliver(await signedBySdk(body, { 'content-type': contentType }));
  expect(events.map((event) => event.payload)).toEqual([payload]);
});

it('signs a sample that the SDK accepts', async () => {
  const { headers, body } = endpoint(github()).sign();
  expect(await verify(SECRET, body, headers['x-hub-signature-256'])).toBe(true);
});

it('does not let a replay under a forged id or type suppress the real event', async () => {
  const { deliver } = endpoint(github());
  await deliver(await signedBySdk('{"captured":true}'));
  await deliver(await signedBySdk(json, { 'x-github-event': 'push' }));
  expect(await deliver(await signedBySdk(json))).toBe('processed');
});

it.each(['x-github-delivery', 'x-github-event'])('refuses a delivery without %s', async (name) => {
  const delivery = await signedBySdk(json, { [name]: undefined });
  expect(await endpoint(github()).deliver(delivery)).toBe('payload_invalid');
});

it('takes a payload of 25 MB', async () => {
  const body = JSON.stringify({ text: 'a'.repeat(25_000_000) });
  expect(await endpoint(github()).deliver(await signedBySdk(body))).toBe('processed');
});

it('answers a ping that has no handler', async () => {
  const { deliver } = endpoint(github(), { unhandled: 'retry', on: { push: () => {} } });
  expect(await deliver(await signedBySdk(json, { 'x-github-event': 'ping' }))).toBe('ignored');
});
