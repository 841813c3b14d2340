// Reads and claims in a large inbox, against a smaller one. Its kept events are written with SQL. The
// text search finds nothing, and stops at its bound.
import assert from 'node:assert/strict';
import type { Inbox } from '@hookonce/core';
import { besideLive } from './beside-live.ts';
import { engines } from './engines.ts';
import type { Figure } from './figure.ts';
import { claiming, deliveryAbout, fill, NAMESPACE } from './inboxes.ts';
import { withKept } from './kept-events.ts';
import { type Contender, race, repeating } from './rounds.ts';

async function* reading(name: string, few: Inbox, many: Inbox): AsyncGenerator<Figure> {
  type Read = (inbox: Inbox, rare: { key: string; id: string }) => Promise<unknown>;
  const reads: Record<string, Read> = {
    get: (inbox, { key }) => inbox.get(key),
    stats: async (inbox) => (await inbox.stats())[NAMESPACE],
    'list by id': async (inbox, { id }) => (await inbox.list({ id })).items[0],
    'list by subject': async (inbox) => (await inbox.list({ subject: '000rare' })).items[49],
    'list by tenant': async (inbox) => (await inbox.list({ tenant: 'rare' })).items[49],
    'list by state': async (inbox) => (await inbox.list({ state: 'failed' })).items[49],
    'list of all': async (inbox) => (await inbox.list()).items[49],
    'a text search': async (inbox) => (await inbox.list({ text: 'absent' })).cursor,
  };
  for (const [read, call] of Object.entries(reads)) {
    async function contender(inbox: Inbox): Promise<Contender> {
      const [rare] = (await inbox.list({ tenant: 'rare' })).items;
      return repeating(read.includes('text') ? 1 : 40, () => call(inbox, rare as never), Boolean);
    }
    const ratio = await race({ few: await contender(few), many: await contender(many) }, 9);
    yield {
      work: `${name} inbox of 1,000,000 against 100,000: ${read}`,
      ...ratio('many', 'few'),
      atLeast: 0.5,
    };
  }
}

async function replayAndExport(inbox: Inbox): Promise<void> {
  assert((await inbox.replay({ until: Date.now() })) >= 100_000);
  let exported = 0;
  for await (const _ of inbox.export()) exported++;
  assert(exported >= 100_000);
}

export async function* measure(): AsyncGenerator<Figure> {
  for await (const engine of engines()) {
    const { name } = engine;
    const open = async () => (await engine.create()).inbox;
    const [few, many] = [await withKept(engine, 100_000), await withKept(engine, 1_000_000)];
    yield* reading(name, few, many);

    const [backlog, busy] = [await open(), await open()];
    await fill(backlog, 100_000);
    await fill(busy, 10_000, () => deliveryAbout('busy'));
    const ratio = await race(
      {
        empty: claiming(await open()),
        kept: claiming(many),
        backlog: claiming(backlog),
        busy: claiming(busy),
      },
      7,
      { warmUps: 1 },
    );
    for (const [subject, what] of [
      ['kept', '1,000,000 kept events'],
      ['backlog', 'a backlog of 100,000'],
      ['busy', '10,000 on one subject'],
    ] as const) {
      yield {
        work: `${name} inbox claiming with ${what}`,
        ...ratio(subject, 'empty'),
        atLeast: 0.8,
      };
    }
    yield* besideLive(`${name} inbox, replaying and exporting 100,000`, few, () =>
      replayAndExport(few),
    );
  }
}
