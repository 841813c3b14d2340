// What pauses and more consumers cost the other work. The paused events are of one tenant. With a
// paused type, the rest are of that tenant too, and wait once while a worker sets the paused ones
// aside. The backfill gives a new consumer all of them.
import assert from 'node:assert/strict';
import type { Inbox } from '@hookonce/core';
import { besideLive } from './beside-live.ts';
import { type Engine, engines } from './engines.ts';
import type { Figure } from './figure.ts';
import { accept, claiming, deliveryAbout, endpoint, fill, NAMESPACE } from './inboxes.ts';
import { race } from './rounds.ts';

const BACKLOG = 100_000;
// Enough that PostgreSQL prepares its statements with one consumer too.
const ACCEPTED = 12_000;
const PAUSED = { tenant: 'held', type: 'invoice.held' };
const BY = { by: 'bench' };

const namespace = NAMESPACE;

async function* accepting({ name, create }: Engine): AsyncGenerator<Figure> {
  async function round(consumers: string[]) {
    const { inbox, ask, remove } = await create();
    for (const consumer of consumers) {
      await inbox.drain({ namespace, consumer, from: 'now', on: { '*': () => {} } });
    }
    const rate = await accept(endpoint({ inbox }), ACCEPTED);
    assert.equal((await inbox.count()).waiting, ACCEPTED * consumers.length);
    const bytes = await ask('(SELECT sum(length(body)) FROM hookonce_inbox_deliveries)');
    await remove();
    return { rate, bytes };
  }
  const ratio = await race(
    { one: () => round(['crm']), three: () => round(['crm', 'mail', 'audit']) },
    3,
    { warmUps: 1 },
  );
  const work = `${name} inbox with three consumers, against one`;
  yield { work: `${work}: accepting`, ...ratio('three', 'one', ({ rate }) => rate), atLeast: 0.6 };
  yield {
    work: `${work}: bytes of bodies`,
    ...ratio('three', 'one', ({ bytes }) => bytes),
    atMost: 1,
  };
}

/** Resolves when a new consumer has all the old events, which is when it runs its first. */
async function backfill(inbox: Inbox): Promise<void> {
  const started = new AbortController();
  const [consumer, on] = ['crm', { '*': () => started.abort() }];
  await inbox.drain({ namespace, consumer, from: 'beginning', on, signal: started.signal });
  assert((await inbox.count({ consumer })).waiting >= BACKLOG);
}

export async function* measure(): AsyncGenerator<Figure> {
  for await (const engine of engines()) {
    const { name, create } = engine;
    yield* accepting(engine);

    const [{ inbox, tidy }, usual] = [await create(), await create()];
    await fill(inbox, BACKLOG, (n) => deliveryAbout(`p${n}`, PAUSED.tenant, PAUSED.type));
    await tidy();
    for (const by of ['tenant', 'type'] as const) {
      const pause = { namespace, consumer: 'default', [by]: PAUSED[by] };
      // A paused type is in the way of its own tenant's other events.
      const others = () => deliveryAbout(undefined, by === 'type' ? PAUSED.tenant : 'other');
      const contenders = { paused: claiming(inbox, others), usual: claiming(usual.inbox, others) };
      await inbox.pause(pause, BY);

      const startedAt = performance.now();
      await contenders.paused();
      const firstMs = performance.now() - startedAt;
      const ratio = await race(contenders, 7, { warmUps: 1 });
      assert.equal((await inbox.count({ type: PAUSED.type })).waiting, BACKLOG);

      const work = `${name} inbox with 100,000 paused by ${by}`;
      yield { work: `${work}: claiming the rest`, ...ratio('paused', 'usual'), atLeast: 0.8 };
      if (by === 'tenant') await inbox.resume(pause, BY);
      else yield { work: `${work}: setting them aside, once`, value: firstMs / 1000, unit: 's' };
    }
    yield* besideLive(`${name} inbox, a backfill of 100,000`, inbox, () => backfill(inbox));
  }
}
