// What holding costs real deliveries while forged ones pour in. For the caps, as many forged ones
// follow, slowly enough that all could be held.
import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ReceiverRequest } from '@hookonce/core';
import { type Engine, engines } from './engines.ts';
import type { Figure } from './figure.ts';
import { CURRENT, deliveryAbout, NAMESPACE } from './inboxes.ts';
import { inFlight, race } from './rounds.ts';
import { SECRET } from './workload.ts';

const FORGED = 100_000;
const FORGED_FOR_EACH_REAL = 5;
const TENANTS = 10;
const CAPS = { count: 50_000, bytes: 256 * 2 ** 20, ofTenant: 10_000 };

/** Each has a body of its own, and the signature of another. */
function forgeries(): ReceiverRequest[] {
  const { headers } = deliveryAbout();
  return Array.from({ length: FORGED }, (_, n) => ({
    ...deliveryAbout(undefined, `t${n % TENANTS}`),
    headers,
  }));
}

async function flood({ create }: Engine, hold: boolean) {
  const { inbox, remove } = await create();
  const { handle, close } = CURRENT.createReceiver({
    provider: CURRENT.stripe(),
    tenant: ({ url = '' }) => ({ id: url, secret: SECRET }),
    inbox,
    namespace: NAMESPACE,
    hold,
    storeTimeoutMs: 30_000,
    onError() {},
  });
  const forged = forgeries();
  const real = Array.from({ length: FORGED / FORGED_FOR_EACH_REAL }, (_, n) =>
    deliveryAbout(undefined, `t${n % TENANTS}`),
  );
  const rate = await inFlight(real.length, async () => {
    await nextTurn();
    for (const request of forged.splice(-FORGED_FOR_EACH_REAL)) {
      assert.equal((await handle(request)).status, 401);
    }
    assert.equal((await handle(real.pop() as ReceiverRequest)).status, 200);
  })();

  // Holding takes its time, so more is sent until the inbox is full.
  const heldNow = async () => (await inbox.stats())[NAMESPACE]?.held ?? [];
  const fill = async (): Promise<void> => {
    for (const [n, request] of forgeries().entries()) {
      await handle(request);
      if (n % 1_000 === 0) await heldNow();
    }
  };
  return { rate, fill, heldNow, end: () => close().then(remove) };
}

export async function* measure(): AsyncGenerator<Figure> {
  for await (const engine of engines()) {
    const rateWith = (hold: boolean) => async () => {
      const { rate, end } = await flood(engine, hold);
      await end();
      return rate;
    };
    const ratio = await race({ on: rateWith(true), off: rateWith(false) }, 3, { warmUps: 0 });
    const work = `${engine.name} inbox under 100,000 forged deliveries`;
    yield {
      work: `${work}: real ones, against \`hold: false\``,
      ...ratio('on', 'off'),
      atLeast: 0.8,
    };

    const { fill, heldNow, end } = await flood(engine, true);
    const held = await fill().then(heldNow);
    await end();
    const sumOf = (part: 'count' | 'bytes'): number =>
      held.reduce((sum, each) => sum + each[part], 0);
    const shares = [
      sumOf('count') / CAPS.count,
      sumOf('bytes') / CAPS.bytes,
      ...held.map(({ count }) => count / CAPS.ofTenant),
    ];
    assert(Math.max(...shares) <= 1);
    yield {
      work: `${work}: held, against the nearest cap`,
      value: Math.max(...shares),
      unit: 'x',
      atMost: 1,
    };
  }
}
