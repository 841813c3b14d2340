// What format 2 adds to the life in `story.ts`, and all that the API then says of it.
import assert from 'node:assert/strict';
import { eventJson } from '../support/client.ts';
import { gate } from '../support/gate.ts';
import { live, namespace, ODD, sendersOf } from './story.ts';

export const encryptionKey = Buffer.from('the key of the format 2 fixtures').toString('base64');

/** `open` gives an inbox on the same tables each time. */
export async function liveInFormat2(code, open) {
  await live(code, open());
  const inbox = open({ encryptionKey });
  const { send } = sendersOf(code, inbox);
  await inbox.pause({ namespace, consumer: 'default' }, { by: 'ops', reason: ODD });
  const crm = (handler) =>
    inbox.drain({ namespace, consumer: 'crm', from: 'now', on: { '*': handler }, onError() {} });
  await crm(() => {});

  for (const id of ['sealed', 'given-up', 'dismissed', 'put-off']) {
    await send(id, `of-${id}`, { tenant: 'sealed' });
  }
  await crm(async ({ id }, { once }) => {
    await once(() => {});
    if (id === 'put-off') throw code.retryLater(3_600_000);
    if (id !== 'sealed') throw Object.assign(code.giveUp(`No file for ${id}.`), { stack: '' });
  });
  assert.equal(
    await inbox.dismiss({ id: 'dismissed', consumer: 'crm' }, { by: 'ops', reason: 'Gone' }),
    1,
  );
  const payload = JSON.parse(eventJson({ id: 'added' }));
  await inbox.add({ namespace, tenant: 'sealed', provider: code.bbSign(), payload }, { by: 'ops' });
  await send('held-sealed', undefined, { secret: 'whsec_wrong', tenant: 'sealed' });

  const untold = new Set((await inbox.problems()).map(({ key }) => key));
  const allTold = gate();
  const watcher = inbox.watch({
    onProblem: ({ key }) => untold.delete(key) && untold.size === 0 && allTold.open(),
  });
  await allTold.opened;
  await watcher.close();
  return inbox;
}

/** As JSON, without the durations that grow. */
export async function viewOfFormat2(inbox) {
  const { items } = await inbox.list({ limit: 1_000 });
  const exported = [];
  for await (const delivery of inbox.export()) exported.push(delivery);
  const view = {
    items,
    records: await Promise.all(
      items.map(({ ref, consumer }) => inbox.get({ ref }, consumer && { consumer })),
    ),
    exported,
    actions: (await inbox.actions()).items,
    pauses: await inbox.pauses(),
    stats: await inbox.stats(),
  };
  return JSON.parse(
    JSON.stringify(view, (name, value) => {
      if (name === 'oldestWaitingMs' || name === 'overdueMs') return undefined;
      return name === 'rawBody' ? Buffer.from(value).toString('utf8') : value;
    }),
  );
}
