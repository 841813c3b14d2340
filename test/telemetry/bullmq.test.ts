import { enqueue, processEvents } from '@hookonce/bullmq';
import { Queue, Worker } from 'bullmq';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { anyRedis, uniqueName } from '../support/servers.ts';
import { describeWith } from '../support/servers-vitest.ts';
import { linkTo, ownSpan } from './sdk.ts';
import { instrumented, OUTCOME, sdk, senderTo } from './support.ts';

const HOUR_MS = 3_600_000;

describeWith(['redis'], 'with BullMQ', () => {
  let server: Awaited<ReturnType<typeof anyRedis>>;
  beforeAll(async () => {
    server = await anyRedis();
    return server.stop;
  });

  function setUp(defaultJobOptions) {
    const options = { connection: { url: server.url }, prefix: server.name };
    const queue = new Queue(uniqueName(), { ...options, defaultJobOptions });
    onTestFinished(() => queue.close());
    return {
      queue,
      send: (id) => senderTo({ on: { '*': enqueue(queue, { timeoutMs: 15_000 }) } })(id),
      until: (state, count) => expect.poll(() => queue.getJobCountByTypes(state)).toBe(count),
      work(on) {
        const worker = new Worker(queue.name, processEvents({ on }), options);
        onTestFinished(() => worker.close());
      },
    };
  }

  test('each attempt links to the delivery, and a job without a trace still runs', async () => {
    const { spans, by } = sdk();
    const { queue, send, until, work } = setUp({ backoff: 0 });
    await send('untraced');
    instrumented();
    await send('traced');
    const fields = new Set();
    work({
      paid(event, { job }) {
        fields.add(Object.keys(event).join());
        ownSpan();
        if (event.id === 'traced' && job.attemptsMade === 0) throw new Error('failed');
      },
    });
    await until('completed', 2);

    const [attempts, links] = [spans(`process ${queue.name}`), spans('deliver').map(linkTo)];
    expect(attempts).toMatchObject([
      { links: [], attributes: { [OUTCOME]: 'processed' } },
      { links, attributes: { [OUTCOME]: 'handler_failed', 'messaging.hookonce.attempt': 1 } },
      { links, attributes: { [OUTCOME]: 'processed', 'messaging.hookonce.attempt': 2 } },
    ]);
    expect(spans('own').map(({ parent }) => parent)).toEqual(attempts.map(({ id }) => id));
    expect(fields.size).toBe(1);
    expect(await by('messaging.hookonce.queue.duration', 'messaging.system')).toEqual({
      bullmq: 2,
    });
    expect(await by('messaging.client.consumed.messages', 'messaging.system', OUTCOME)).toEqual({
      'hookonce processed': 1,
      'bullmq processed': 2,
      'bullmq handler_failed': 1,
    });
  });

  test('a failed job that is delivered again has the new link, and waits from then', async () => {
    const { spans, metric } = sdk();
    instrumented();
    const { queue, send, until, work } = setUp({ attempts: 1, timestamp: Date.now() - HOUR_MS });
    work({ other() {} });
    await send('1');
    await until('failed', 1);
    await send('1');
    await expect
      .poll(() => spans(`process ${queue.name}`))
      .toMatchObject(
        spans('deliver').map((span) => ({
          links: [linkTo(span)],
          attributes: { 'error.type': 'event_unhandled' },
        })),
      );
    const [{ value }] = (await metric('messaging.hookonce.queue.duration')).dataPoints;
    expect([value.count, Math.round(value.sum / 3_600)]).toEqual([2, 1]);
  });
});
