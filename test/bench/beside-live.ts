import { setTimeout as sleep } from 'node:timers/promises';
import type { Inbox } from '@hookonce/core';
import type { Figure } from './figure.ts';
import { deliveryAbout, endpoint, NAMESPACE } from './inboxes.ts';

/** In MB. It cannot wait for buffers to be freed, as the work goes on meanwhile. */
function retained(): number {
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

/**
 * What a long task costs in memory, and costs the events that arrive and run meanwhile. One arrives
 * every 50 ms, and its wait lasts until its handler starts.
 */
export async function* besideLive(
  work: string,
  inbox: Inbox,
  task: () => Promise<unknown>,
): AsyncGenerator<Figure> {
  let onLive = (): void => {};
  const worker = inbox.work({
    namespace: NAMESPACE,
    on: { '*': ({ subject }) => subject === '000live' && onLive() },
  });
  const send = endpoint({ inbox });
  let isOver = false;
  let slowestMs = 0;
  const sending = (async () => {
    while (!isOver) {
      const sentAt = performance.now();
      const ran = new Promise<void>((resolve) => {
        onLive = resolve;
      });
      await Promise.all([send(deliveryAbout('live')), ran]);
      slowestMs = Math.max(slowestMs, performance.now() - sentAt);
      await sleep(50);
    }
  })();

  const before = retained();
  let most = before;
  const sampling = (async () => {
    while (!isOver) most = Math.max(most, await sleep(500).then(retained));
  })();
  await task();
  isOver = true;
  await Promise.all([sending, sampling]);
  await worker.close();

  yield { work: `${work}: memory growth`, value: most - before, unit: 'MB', atMost: 20 };
  yield {
    work: `${work}: longest wait of a new event`,
    value: slowestMs,
    unit: 'ms',
    atMost: 1_000,
  };
}
