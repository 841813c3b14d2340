// The inbox against pg-boss with a key for each subject, behind the same receiver. It fetches pg-boss
// from npm.
import { setTimeout as sleep } from 'node:timers/promises';
import type { WebhookEvent } from '@hookonce/core';
import { postgres, type Site } from './engines.ts';
import type { Figure } from './figure.ts';
import { accept, drain, endpoint } from './inboxes.ts';
import { skipsWithout } from './needs.ts';
import { installRivals } from './rivals.ts';
import { race } from './rounds.ts';

const EVENTS = 20_000;
const AT_A_TIME = 1_000;

type Rates = Record<'accepting' | 'draining', number>;
type Queue = (site: Site, count: number) => Promise<Rates>;

const hookonce: Queue = async ({ inbox, tidy, write }, count) => {
  const accepting = await accept(endpoint({ inbox }), count);
  await tidy();
  return { accepting, draining: await drain(inbox, count, write, AT_A_TIME) };
};

const pgBoss =
  (load: NodeJS.Require): Queue =>
  async ({ address, tidy, write }, count) => {
    const boss = new (load('pg-boss').PgBoss)(address).on('error', () => {});
    await boss.start();
    await boss.createQueue('events', { policy: 'key_strict_fifo' });
    const send = ({ payload, tenant, subject }: WebhookEvent) =>
      boss.send('events', payload, { singletonKey: `${tenant}:${subject}` });
    const accepting = await accept(endpoint({ store: false, on: { '*': send } }), count);
    await tidy();

    let written = 0;
    const startedAt = performance.now();
    const options = { batchSize: AT_A_TIME, burstWhenBatchFull: true, pollingIntervalSeconds: 0.5 };
    await boss.work('events', options, async (jobs: { data: { id: string } }[]) => {
      await Promise.all(jobs.map(({ data }) => write(data.id)));
      written += jobs.length;
    });
    while (written < count) await sleep(10);
    const draining = (count * 1000) / (performance.now() - startedAt);
    await boss.stop();
    return { accepting, draining };
  };

const bothSteps = ({ accepting, draining }: Rates): number => 1 / (1 / accepting + 1 / draining);

export async function* measure(): AsyncGenerator<Figure> {
  if (skipsWithout('Node 22')) return;
  for await (const engine of postgres()) {
    const rival = pgBoss(installRivals());
    async function round(queue: Queue, count = EVENTS): Promise<Rates> {
      const site = await engine.create();
      return queue(site, count).finally(site.remove);
    }
    for (const queue of [hookonce, rival]) await round(queue, AT_A_TIME);
    const ratio = await race({ inbox: () => round(hookonce), pgBoss: () => round(rival) }, 3, {
      warmUps: 0,
    });
    yield {
      work: 'Accepting and then draining, against pg-boss',
      ...ratio('inbox', 'pgBoss', bothSteps),
      atLeast: 2.5,
    };
    yield {
      work: 'Draining 1,000 at a time, against pg-boss',
      ...ratio('inbox', 'pgBoss', ({ draining }) => draining),
      atLeast: 1,
    };
  }
}
