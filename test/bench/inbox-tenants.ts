// What taking turns gives a small tenant, and what it costs. "Starts" counts the events that start
// between the commit of its five and the last of them, in the worst round.
import type { Inbox } from '@hookonce/core';
import { engines } from './engines.ts';
import type { Figure } from './figure.ts';
import { claiming, deliveryAbout, fill, NAMESPACE, spreadOver } from './inboxes.ts';
import { race } from './rounds.ts';

const URGENT = 5;
const BACKLOG = 100_000;
const TENANTS = 10_000;

/** Sends a few events to a busy worker. Counts the starts from their commit to the last of them. */
async function startsUntilUrgent(inbox: Inbox): Promise<number> {
  const tenants: (string | undefined)[] = [];
  let onStart = (): void => {};
  const until = (isSo: () => boolean) =>
    new Promise<void>((resolve) => {
      onStart = () => isSo() && resolve();
    });
  function note({ tenant }: { tenant?: string }): void {
    tenants.push(tenant);
    onStart();
  }
  const worker = inbox.work({ namespace: NAMESPACE, on: { '*': note } });

  let most = 0;
  for (let round = 0; round < 9; round++) {
    tenants.length = 0;
    // Each round arrives at another point of the worker's plan.
    await until(() => tenants.length > 100 + 7 * round);
    const started = until(() => tenants.filter((each) => each === 'urgent').length === URGENT);
    await fill(inbox, URGENT, () => deliveryAbout(undefined, 'urgent'));
    const before = tenants.length;
    await started;
    most = Math.max(most, tenants.lastIndexOf('urgent') + 1 - before);
  }
  await worker.close();
  return most;
}

export async function* measure(): AsyncGenerator<Figure> {
  for await (const { name, create } of engines()) {
    const [behind, one, many] = [await create(), await create(), await create()];
    await fill(behind.inbox, BACKLOG, spreadOver(1));
    yield {
      work: `${name} inbox, five events behind another tenant's 100,000`,
      value: await startsUntilUrgent(behind.inbox),
      unit: 'starts',
      atMost: 50,
    };
    await behind.remove();

    // Three events each, so that every tenant still has work in the last round.
    await fill(one.inbox, 3 * TENANTS, spreadOver(1));
    await fill(many.inbox, 3 * TENANTS, spreadOver(TENANTS));
    await Promise.all([one.tidy(), many.tidy()]);
    const ratio = await race(
      { one: claiming(one.inbox, spreadOver(1)), many: claiming(many.inbox, spreadOver(TENANTS)) },
      9,
      { warmUps: 1 },
    );
    yield {
      work: `${name} inbox claiming with 10,000 tenants, against one`,
      ...ratio('many', 'one'),
      atLeast: 0.8,
    };
  }
}
