import { isValidSlackRequest } from '@slack/bolt';
import { expect, it } from 'vitest';
import { endpoint, NOW, SECRET } from '../../test/harness.ts';
import { slack } from './index.ts';

it('signs a sample that the SDK accepts', () => {
  const { headers, body } = endpoint(slack()).sign();
  const isValidWith = (signingSecret) =>
    isValidSlackRequest({ signingSecret, headers, body, nowMilliseconds: NOW * 1000 });
  expect([isValidWith(SECRET), isValidWith('other')]).toEqual([true, false]);
});

it('returns the challenge of a signed url_verification, and of no other', async () => {
  const { answer, sign, events } = endpoint(slack());
  const delivery = sign({ payload: { type: 'url_verification', challenge: 'a"<b>' } });
  expect(await answer(delivery)).toEqual({
    status: 200,
    headers: { 'content-type': 'application/json; charset=utf-8' },
    body: '{"challenge":"a\\"<b>"}',
  });
  expect(await answer({ ...delivery, headers: {} })).toMatchObject({ status: 401 });
  expect(events).toEqual([]);
});

it('derives the id of app_rate_limited from its minute, workspace and app', async () => {
  const { send, events } = endpoint(slack());
  const notice = {
    type: 'app_rate_limited',
    minute_rate_limited: 60,
    team_id: 'T1',
    api_app_id: 'A1',
  };
  for (const changed of [{}, {}, { minute_rate_limited: 120 }, { team_id: 'T2' }]) {
    await send({ ...notice, ...changed });
  }
  expect(events.map(({ id }) => id)).toEqual([
    'app_rate_limited/60/T1/A1',
    'app_rate_limited/120/T1/A1',
    'app_rate_limited/60/T2/A1',
  ]);
});

it('refuses an event without an id, and a slash command', async () => {
  const { send, deliver, sign } = endpoint(slack());
  const envelope = { type: 'event_callback', team_id: 'T1', api_app_id: 'A1' };
  expect(await send({ ...envelope, event: { type: 'message' } })).toBe('payload_invalid');
  expect(await deliver(sign({ body: 'command=%2Fsample&text=' }))).toBe('payload_invalid');
});
