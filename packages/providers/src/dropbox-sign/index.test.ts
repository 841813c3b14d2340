import {
  EventCallbackHelper,
  EventCallbackRequest,
  EventCallbackRequestEvent,
} from '@dropbox/sign';
import { webhook } from '@hookonce/express';
import express from 'express';
import fc from 'fast-check';
import request from 'supertest';
import { describe, expect, it } from 'vitest';
import { endpoint, hmac, multipart, NOW, SECRET } from '../../test/harness.ts';
import { dropboxSign } from './index.ts';

const provider = dropboxSign({ allowUnsignedPayload: true });
const ACKNOWLEDGED = { status: 200, body: 'Hello API Event Received' };

function callback(type, { time = NOW, metadata = {}, ...rest } = {}) {
  const event = { event_type: type, event_time: String(time), event_hash: hmac(`${time}${type}`) };
  return multipart({
    json: JSON.stringify({ event: { ...event, event_metadata: metadata }, ...rest }),
  });
}

it('has a sample that the SDK accepts for each type that the SDK lists', async () => {
  const types = Object.values(EventCallbackRequestEvent.EventTypeEnum);
  expect(provider.samples.types.toSorted()).toEqual(types.toSorted());
  for (const type of types) {
    const { headers, body } = endpoint(provider).sign({ type });
    const form = await new Response(body, { headers }).formData();
    const parsed = EventCallbackRequest.init(JSON.parse(form.get('json')));
    expect(EventCallbackHelper.isValid(SECRET, parsed), type).toBe(true);
  }
});

it('says the required words for a new event, a duplicate and an unhandled test', async () => {
  const on = { signature_request_sent: () => {} };
  const { answer } = endpoint(provider, { on, unhandled: 'retry' });
  for (const type of ['signature_request_sent', 'signature_request_sent', 'callback_test']) {
    expect(await answer(await callback(type))).toMatchObject(ACKNOWLEDGED);
  }
});

it('leaves them to the app in attach mode, but says them for a duplicate', async () => {
  const app = express().use(webhook({ provider, secret: SECRET }), (req, res) => {
    res.send(`App saw ${req.body.event.event_type}`);
  });
  const { headers, body } = await callback('callback_test');
  await request(app).post('/').set(headers).send(body).expect(200, 'App saw callback_test');
  await request(app).post('/').set(headers).send(body).expect(200, ACKNOWLEDGED.body);
});

it('does not say them when the handler fails', async () => {
  const { answer } = endpoint(provider, { on: { '*': () => Promise.reject(new Error('down')) } });
  const failed = { status: 500, body: '{"code":"handler_failed"}' };
  expect(await answer(await callback('signature_request_sent'))).toMatchObject(failed);
});

it('derives an id for each signer, request, time, template and account', async () => {
  const { deliver, events } = endpoint(provider);
  const about = (request, signer, time) => ({
    time,
    metadata: { related_signature_id: signer, reported_for_account_id: 'a1' },
    signature_request: { signature_request_id: request },
  });
  for (const [type, fields] of [
    ['signature_request_viewed', about('d1', 's1', 1)],
    ['signature_request_viewed', about('d1', 's2', 1)],
    ['signature_request_viewed', about('d2', 's1', 1)],
    ['signature_request_viewed', about('d1', 's1', 2)],
    ['template_created', { time: 1, template: { template_id: 't1' } }],
    ['account_confirmed', { time: 1, account: { account_id: 'a2' } }],
    [
      'callback_test',
      { time: 1, metadata: { related_signature_id: null, reported_for_account_id: 'a1' } },
    ],
  ]) {
    await deliver(await callback(type, fields));
  }
  expect(events.map(({ id }) => id)).toEqual([
    'signature_request_viewed/1/d1/s1',
    'signature_request_viewed/1/d1/s2',
    'signature_request_viewed/1/d2/s1',
    'signature_request_viewed/2/d1/s1',
    'template_created/1/t1/',
    'account_confirmed/1/a2/',
    'callback_test/1/a1/',
  ]);
});

it('keeps text intact through the form', async () => {
  const { deliver, events } = endpoint(provider);
  const title = 'Año 🖋 \r\n-- "a+b" 100%';
  await deliver(await callback('callback_test', { title }));
  expect(events[0].payload.title).toBe(title);
});

describe('before anything is verified', () => {
  const { sign } = endpoint(provider);
  const good = sign({ id: 'd1' });
  const withBoundary = (boundary) => {
    const old = good.headers['content-type'].split('=')[1];
    return {
      headers: { 'content-type': `multipart/form-data; boundary=${boundary}` },
      body: good.body.replaceAll(old, boundary),
    };
  };

  it.each([
    ['no json field', () => multipart({ other: '{}' })],
    ['a file for the json field', () => multipart({ json: new Blob(['{}']) })],
    ['a field that is not JSON', () => multipart({ json: '{' })],
    ['no content type', () => ({ ...good, headers: {} })],
    ['an empty body', () => ({ ...good, body: '' })],
    ['a form that is cut short', () => ({ ...good, body: good.body.slice(0, -80) })],
    ['an overlong boundary', () => withBoundary('x'.repeat(200))],
  ])('refuses %s', async (_, make) => {
    expect(await endpoint(provider).deliver(await make())).toBe('signature_missing');
  });

  it('takes the longest boundary that the standard allows', async () => {
    expect(await endpoint(provider).deliver(withBoundary('x'.repeat(70)))).toBe('processed');
  });

  it('refuses more than 1 MiB', async () => {
    const delivery = await multipart({ json: 'a'.repeat(1024 * 1024) });
    expect(await endpoint(provider).deliver(delivery)).toBe('body_too_large');
  });

  it('answers 401 to any damaged form from a stranger', async () => {
    const { answer } = endpoint(provider, { secret: 'other' });
    const noise = fc.constantFrom(
      '',
      '"',
      '\r\n',
      '--',
      ';',
      ':',
      '%',
      '\0',
      "; filename*=UTF-8''%",
    );
    await fc.assert(
      fc.asyncProperty(fc.nat(good.body.length), fc.nat(40), noise, async (at, cut, text) => {
        const body = good.body.slice(0, at) + text + good.body.slice(at + cut);
        return (await answer({ ...good, body })).status === 401;
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
