import { memoryInbox } from '@hookonce/core/testing';
import { expect, onTestFinished, test } from 'vitest';
import { namespace, senderTo } from '../../test/inbox/support.ts';
import { listen } from '../../test/support/listen.ts';
import { toPagerDuty } from './pagerduty.ts';
import { toSlack } from './slack.ts';

/** It refuses the first request, as a rate limit would. */
async function standIn(statusOf) {
  const taken = [];
  let requests = 0;
  const { origin } = await listen(async (req, res) => {
    const body = JSON.parse(Buffer.concat(await req.toArray()).toString());
    const status = ++requests === 1 ? 429 : statusOf(req, body);
    if (status < 300) taken.push(body);
    res.writeHead(status).end();
  });
  return { origin, taken };
}

const isEvent = ({ routing_key, event_action, dedup_key, payload }) =>
  routing_key === 'the-key' &&
  ['trigger', 'resolve'].includes(event_action) &&
  dedup_key.length <= 255 &&
  payload.summary.length <= 1024 &&
  payload.source &&
  ['critical', 'error', 'warning', 'info'].includes(payload.severity);

test('one bug is one message and one page, which end with it and hold no payload', async () => {
  const slack = await standIn((req, { text }) => (req.url === '/hook' && text ? 200 : 400));
  const pagerDuty = await standIn((req, body) =>
    req.url === '/v2/enqueue' && isEvent(body) ? 202 : 400,
  );
  const inbox = memoryInbox();
  const send = senderTo(inbox, namespace);
  for (let n = 0; n < 51; n++) {
    await send({ id: `e${n}`, type: '<!channel>\nsigned', email: `signer${n}@example.com` });
  }
  const failWith = (retryDelayMs) =>
    inbox.drain({
      namespace,
      on: { '*': ({ payload }) => Promise.reject(new Error(`No account for ${payload.email}`)) },
      retryDelayMs: () => retryDelayMs,
      onError() {},
    });
  await failWith(3_600_000);

  const service = { routingKey: 'the-key', source: 'shop', baseUrl: pagerDuty.origin };
  const watchBoth = () =>
    [toSlack(`${slack.origin}/hook`), toPagerDuty(service)].map((options) =>
      inbox.watch({ ...options, everyMs: 5, onError() {} }),
    );
  let watchers = watchBoth();
  const close = () => Promise.all(watchers.map((watcher) => watcher.close()));
  onTestFinished(close);
  await expect.poll(() => slack.taken.length).toBe(1);
  await close();
  expect(pagerDuty.taken).toEqual([]);

  await inbox.replay({ namespace });
  await failWith(false);
  watchers = watchBoth();
  await expect.poll(() => [slack.taken.length, pagerDuty.taken.length]).toEqual([2, 1]);
  await inbox.dismiss({ namespace });
  await expect.poll(() => [slack.taken.length, pagerDuty.taken.length]).toEqual([3, 2]);

  expect(slack.taken.map(({ text }) => text.split(':')[0])).toEqual(['Warning', 'Urgent', 'Over']);
  expect(slack.taken[1].text).toContain('&lt;!channel&gt;\\nsigned');
  const [trigger, resolve] = pagerDuty.taken;
  expect(trigger).toMatchObject({
    event_action: 'trigger',
    payload: { custom_details: { count: 51 } },
  });
  expect(resolve).toMatchObject({ event_action: 'resolve', dedup_key: trigger.dedup_key });
  expect(JSON.stringify([slack.taken, pagerDuty.taken])).not.toMatch(/example\.com|No account/);
});
