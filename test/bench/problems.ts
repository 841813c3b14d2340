// The speed of `problems()` in a large inbox, against one with a tenth of its events and tenants. Both are
// first healthy, and then have troubles in proportion: one event in 100 has failed with one of three errors,
// one in 100 is ignored, every tenant has an event waiting, and one tenant in 100 is refused.
import assert from 'node:assert/strict';
import type { Inbox } from '@hookonce/core';
import { type Engine, engines } from './engines.ts';
import type { Figure } from './figure.ts';
import { fill, NAMESPACE, spreadOver } from './inboxes.ts';
import { withKept } from './kept-events.ts';
import { race, repeating } from './rounds.ts';

const JOBS = 'hookonce_inbox_jobs';

async function prepare(engine: Engine, events: number): Promise<[Inbox, () => Promise<void>]> {
  const tenants = events / 100;
  const database = await engine.create();
  const inbox = await withKept({ ...engine, create: async () => database }, events, tenants);
  await inbox.dismiss({ state: 'failed' });

  async function addTroubles(): Promise<void> {
    const lastAt = Date.now() + 60_000;
    const refusals = Array.from(
      { length: tenants / 100 },
      (_, n) =>
        `(${Math.floor(lastAt / 3_600_000) - 1}, '${NAMESPACE}', 'signature_mismatch', 't${n}', 5, ${lastAt})`,
    );
    await database.run(`
      UPDATE ${JOBS} SET state = 'failed', cause = '0000000' || (received_us % 3) WHERE state = 'done' AND received_us % 100 = 1;
      UPDATE ${JOBS} SET state = 'ignored', type = 'ping', cause = 'ping' WHERE state = 'done' AND received_us % 100 = 2;
      INSERT INTO hookonce_inbox_totals (namespace, consumer, state, count) VALUES ('${NAMESPACE}', '', 'failed', ${events / 100}),
        ('${NAMESPACE}', '', 'ignored', ${events / 100}), ('${NAMESPACE}', '', 'done', -${events / 50});
      INSERT INTO hookonce_inbox_refusals (hour, namespace, code, tenant, count, last_at) VALUES ${refusals};`);
    await fill(inbox, tenants, spreadOver(tenants));
    await database.tidy();
    const kinds = (await inbox.problems({ overdueAfterMs: 1 })).map(({ kind }) => kind);
    assert.deepEqual([...new Set(kinds)].sort(), ['failed', 'no_worker', 'refused']);
  }
  return [inbox, addTroubles];
}

async function compare(work: string, few: Inbox, many: Inbox, isHealthy: boolean): Promise<Figure> {
  const contender = (inbox: Inbox) =>
    repeating(
      20,
      () => inbox.problems(),
      (found) => isHealthy === (found.length === 0),
    );
  const ratio = await race({ few: contender(few), many: contender(many) }, 9);
  return { work, ...ratio('many', 'few'), atLeast: 0.5 };
}

export async function* measure(): AsyncGenerator<Figure> {
  for await (const engine of engines()) {
    const [few, troubleFew] = await prepare(engine, 100_000);
    const [many, troubleMany] = await prepare(engine, 1_000_000);
    const work = `${engine.name}, problems() with 1,000,000 events and 10,000 tenants`;
    yield await compare(`${work}, all healthy`, few, many, true);
    await troubleFew();
    await troubleMany();
    yield await compare(work, few, many, false);
  }
}
