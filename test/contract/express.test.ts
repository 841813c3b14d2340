import { keepRawBody, webhook } from '@hookonce/express';
import { bbSign } from '@hookonce/providers';
import express5 from 'express';
import express4 from 'express4';
import request from 'supertest';
import { describe, expect, test, vi } from 'vitest';
import { eventJson, SECRET, signed } from '../support/client.ts';

const options = { provider: bbSign(), secret: SECRET, onError() {} };
const echo = (req, res) => res.json({ body: req.body, id: req.webhook.id });

function deliver(app) {
  const { headers, body } = signed(eventJson({ id: 'e1' }));
  return request(app).post('/hook').set(headers).send(body);
}

describe.each([
  ['Express 4', express4],
  ['Express 5', express5],
])('%s', (_, express) => {
  const ECHOED = { id: 'e1', body: { id: 'e1', type: 'envelope.completed' } };

  test.each([
    ['before express.json()', () => [webhook(options), express.json()]],
    ['after express.raw()', () => [express.raw({ type: '*/*' }), webhook(options)]],
    [
      'after express.urlencoded()',
      () => [express.urlencoded({ extended: true }), webhook(options)],
    ],
    ['after keepRawBody', () => [express.json({ verify: keepRawBody }), webhook(options)]],
  ])('mounted %s, req.body is the payload', async (_, middleware) => {
    const response = await deliver(express().use(middleware()).post('/hook', echo));
    expect(response.body).toEqual(ECHOED);
  });

  test('after a plain express.json(), the error names both fixes', async () => {
    const onError = vi.fn();
    const response = await deliver(express().use(express.json(), webhook({ ...options, onError })));
    expect(response.body).toEqual({ code: 'body_consumed' });
    expect(onError.mock.calls[0][0].message).toMatch(/before express\.json\(\).*keepRawBody/);
  });

  test('a hook with no handler after it finishes nothing', async () => {
    const app = express().use(webhook(options));
    expect((await deliver(app)).status).toBe(404);
    expect((await deliver(app)).status).toBe(404);
  });

  test('a res.end() that throws does not count as the answer', async () => {
    const handler = vi.fn((_req, res) => res.end(42));
    const app = express().set('env', 'test').use(webhook(options), handler);
    expect((await deliver(app)).status).toBe(500);
    expect((await deliver(app)).status).toBe(500);
  });

  test("one hook does not return another hook's event", async () => {
    const stranger = webhook(options);
    const app = express().use(webhook(options), (req, res) => {
      expect(() => stranger.event(req)).toThrow('attached no event');
      res.sendStatus(204);
    });
    expect((await deliver(app)).status).toBe(204);
  });
});
