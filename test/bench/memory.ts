// What the heap and the buffers retain after a full collection.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { createReceiver } from '@hookonce/core';
import { webhook } from '@hookonce/core/node';
import { stripe } from '@hookonce/providers';
import type { Figure } from './figure.ts';
import { DEFAULT_CAP, KIB, SECRET, stripeHeaders, stripeSignature } from './workload.ts';

const options = { provider: stripe(), secret: SECRET, on: { '*': () => {} }, onError() {} };

/** The heap and the buffers outside it, in MB, after a full collection. */
export async function retained(): Promise<number> {
  assert(globalThis.gc, 'This section needs --expose-gc.');
  for (let pass = 0; pass < 3; pass++) {
    globalThis.gc();
    await sleep(50);
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

async function* measureDeliveries(): AsyncGenerator<Figure> {
  const { handle } = createReceiver(options);
  async function deliver(count: number): Promise<number> {
    for (let n = 0; n < count; n++) {
      const body = JSON.stringify({ id: randomUUID(), type: 'invoice.paid' });
      assert.equal(
        (await handle({ headers: stripeHeaders(body), body })).body,
        '{"status":"processed"}',
      );
    }
    return retained();
  }

  const empty = await deliver(1);
  // Twice the cap, so that the store's tables have reached the size that eviction keeps them at.
  const full = await deliver(2 * DEFAULT_CAP);
  yield { work: 'Default store at its cap', value: full - empty, unit: 'MB', atMost: 40 };
  const later = await deliver(1_000_000);
  yield { work: 'Growth over 1,000,000 deliveries', value: later - full, unit: 'MB', atMost: 1 };
  await deliver(1);
}

async function* measureUploads(): AsyncGenerator<Figure> {
  const outcomes: string[] = [];
  const hook = webhook({
    ...options,
    bodyTimeoutMs: 500,
    onResult: ({ outcome }) => outcomes.push(outcome),
  });
  const server = createServer(hook).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const head = `POST / HTTP/1.1\r\nhost: localhost\r\ncontent-length: 1000000\r\nstripe-signature: ${stripeSignature('')}\r\n\r\n`;

  async function upload(count: number, outcome: 'body_timeout' | 'body_aborted'): Promise<number> {
    for (let sent = 0; sent < count; sent += 100) {
      const batch = Array.from({ length: 100 }, () => {
        const socket = connect(port, '127.0.0.1').resume();
        socket[outcome === 'body_aborted' ? 'end' : 'write'](head + 'x'.repeat(64 * KIB));
        return once(socket, 'close');
      });
      await Promise.all(batch);
    }
    const after = await retained();
    assert.deepEqual(outcomes.splice(0), Array(count).fill(outcome));
    return after;
  }

  try {
    for (const [name, outcome] of [
      ['stalled', 'body_timeout'],
      ['aborted', 'body_aborted'],
    ] as const) {
      const before = await upload(200, outcome);
      const value = (await upload(1000, outcome)) - before;
      yield { work: `Growth over 1,000 ${name} uploads`, value, unit: 'MB', atMost: 1 };
    }
  } finally {
    server.close();
  }
}

export async function* measure(): AsyncGenerator<Figure> {
  yield* measureDeliveries();
  yield* measureUploads();
}
