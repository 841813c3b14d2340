import assert from 'node:assert/strict';
import type { Inbox } from '@hookonce/core';
import { dashboard } from '@hookonce/dashboard/fetch';
import { openDocuments } from '@hookonce/providers/esign';
import { engines } from './engines.ts';
import type { Figure } from './figure.ts';
import { endpoint } from './inboxes.ts';
import { withKept } from './kept-events.ts';
import { race, repeating } from './rounds.ts';
import { eventsOfSize, KIB, stripeHeaders } from './workload.ts';

const ROUNDS = 5;

function loader(inbox: Inbox, tenant?: string): (path: string) => Promise<boolean> {
  const handler = dashboard({
    inbox,
    authorize: () => ({ role: 'operator', ...(tenant && { tenant }) }),
  });
  return async (path) => {
    const url = `http://bench.invalid${path}`;
    const first = await handler(new Request(url));
    const next = first.headers.get('location');
    const response = next ? await handler(new Request(new URL(next, url))) : first;
    return response.ok && !(await response.text()).includes('took too long');
  };
}

/** The median time of the page that takes the longest. */
async function slowestMs(
  load: (path: string) => Promise<boolean>,
  paths: string[],
): Promise<number> {
  const medians = [];
  for (const path of paths) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      const startedAt = performance.now();
      assert(await load(path), path);
      times.push(performance.now() - startedAt);
    }
    medians.push(times.sort((a, b) => a - b)[ROUNDS >> 1] as number);
  }
  return Math.max(...medians);
}

async function refOfNew(inbox: Inbox, bytes: number): Promise<string> {
  const id = `evt_${String(bytes).padStart(24, '0')}`;
  const body = eventsOfSize(bytes)(id);
  await endpoint({ inbox, maxBodyBytes: 2 * bytes })({ headers: stripeHeaders(body), body });
  return (await inbox.list({ id })).items[0]?.ref as string;
}

export async function* measure(): AsyncGenerator<Figure> {
  for await (const engine of engines()) {
    // The worst case for the chart and for a tenant's counts: one hour and one tenant have them all.
    const many = await withKept(engine, 1_000_000, 1);
    const few = await withKept(engine, 1_000, 1);
    assert.equal((await many.count({ tenant: 't0' })).done, 1_000_000);
    const work = `${engine.name} dashboard`;

    const [loadMany, loadFew] = [loader(many), loader(few)];
    const list = await race(
      {
        many: repeating(10, () => loadMany('/events'), Boolean),
        few: repeating(10, () => loadFew('/events'), Boolean),
      },
      9,
    );
    yield {
      work: `${work}: the list, 1,000,000 events against 1,000`,
      ...list('many', 'few'),
      atLeast: 0.5,
    };

    const large = await refOfNew(many, 50_000 * KIB);
    const ofLarge = [`/events/${large}`, `/documents/${large}`, `/erase?ref=${large}`];
    const pages = [
      '/',
      '/?range=month',
      '/problems',
      '/events',
      '/events?type=absent',
      '/events?subject=000rare',
      '/events?text=absent&state=done',
      '/documents',
      '/activity',
    ];
    const slowest = { unit: 'ms', atMost: 1_000 } as const;
    yield {
      work: `${work}: slowest page of a 50 MB event`,
      value: await slowestMs(loadMany, ofLarge),
      ...slowest,
    };
    await many.erase({ ref: large });
    yield {
      work: `${work}: slowest page with 1,000,000 events`,
      value: await slowestMs(loadMany, pages),
      ...slowest,
    };
    yield {
      work: `${work}: the same, for the tenant that has them`,
      value: await slowestMs(loader(many, 't0'), pages),
      ...slowest,
    };

    const contracts = await withKept(engine, 1_000_000, 1, 'contracts');
    const lists = ['', 'quiet', 'completed', 'voided'].map(
      (status) => `/documents?status=${status}`,
    );
    yield {
      work: `${work}: slowest list of documents with 1,000,000 events`,
      value: await slowestMs(loader(contracts, 't0'), lists),
      ...slowest,
    };
    const startedAt = performance.now();
    let open = 0;
    for await (const _ of openDocuments(contracts)) open++;
    assert.equal(open, 2_001);
    const value = (performance.now() - startedAt) / 1000;
    yield { work: `${engine.name} openDocuments() through 1,000,000 events`, value, unit: 's' };
  }
}
