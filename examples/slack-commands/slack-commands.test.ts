import { createHmac } from 'node:crypto';
import request from 'supertest';
import { test, vi } from 'vitest';
import { createApp } from './app.ts';

const SECRET = 'example-secret';

function send(fields, secret = SECRET) {
  const [body, time] = [`${new URLSearchParams(fields)}`, Math.floor(Date.now() / 1000)];
  const digest = createHmac('sha256', secret).update(`v0:${time}:${body}`).digest('hex');
  const headers = { 'x-slack-signature': `v0=${digest}`, 'x-slack-request-timestamp': time };
  return request(createApp(SECRET)).post('/slack').set(headers).type('form').send(body);
}

test("commands and interactions get the route's own reply, once verified", async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const command = { command: '/echo', text: 'año & más', trigger_id: '1' };
  await send(command).expect(200, { response_type: 'ephemeral', text: 'año & más' });
  await send({ payload: '{"type":"view_closed"}' }).expect(200, '');
  await send(command, 'another').expect(401);
});
