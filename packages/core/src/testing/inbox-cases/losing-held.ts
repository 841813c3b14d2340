import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { changesOf } from '../../inbox/admin/changes/changes.ts';
import type { InboxFilter } from '../../inbox/admin/filter.ts';
import { eventually, type InboxCases } from './rig.ts';
import { batching, eventOf, StaleEndpoint } from './stale-endpoint.ts';

export const LOSING_HELD: InboxCases = {
  async 'held: an erasure takes the deliveries that match, and their retries'(rig) {
    const { inbox, namespace } = rig;
    const endpoint = new StaleEndpoint(rig);
    const erased: [object, InboxFilter][] = [
      [eventOf('1', { to: 'ann@example.com' }), { text: 'Ann@example.com' }],
      [eventOf('2', { subject: 'doc-2' }), { subject: 'doc-2' }],
      [eventOf('3'), { id: '3' }],
      [eventOf('4'), { key: rig.keyOf('4', 'acme') }],
      [{ unreadable: 'doc-5' }, { subject: 'doc-5' }],
      [{ unreadable: 'evt/6' }, { key: rig.keyOf('evt/6', 'acme') }],
    ];
    await endpoint.send(eventOf('stays', { to: 'joann@example.com', subject: 'doc-22', n: '3' }));
    await endpoint.send(eventOf('7'), 'globex');
    for (const [payload] of erased) await endpoint.send(payload);
    await inbox.erase({ namespace, state: 'failed' });
    await inbox.erase({ namespace, cause: '0123abcd' });
    await inbox.erase({ namespace, until: Date.now() - 60_000 });
    assert.equal((await changesOf(inbox).plan('erase', { namespace })).held, 8);

    for (const [, filter] of erased) await inbox.erase({ namespace, ...filter });
    await inbox.erase({ namespace, tenant: 'globex' });
    for (const [payload] of erased) await endpoint.send(payload);
    assert.deepEqual(await endpoint.held(), { acme: 1 });
    assert.deepEqual(await endpoint.recheck(), { accepted: 1, stillHeld: 0 });
    assert.deepEqual(await rig.ids(), ['stays']);
  },

  async "held: erasing a subject that another tenant's delivery has needs the tenant"(rig) {
    const endpoint = new StaleEndpoint(rig);
    await rig.send('1', { subject: 'doc' }, 'globex');
    await endpoint.send(eventOf('1', { subject: 'doc' }));
    const erasing = rig.inbox.erase({ namespace: rig.namespace, subject: 'doc' });
    await assert.rejects(erasing, { code: 'HOOKONCE_AMBIGUOUS_FILTER' });
    assert.deepEqual([await endpoint.held(), await rig.counts()], [{ acme: 1 }, { waiting: 1 }]);
  },

  async 'held: nothing outlives an erasure that runs beside a recheck'(rig) {
    const endpoint = new StaleEndpoint(rig);
    for (let turns = 0; turns < 8; turns++) {
      await endpoint.send(eventOf(`${turns}`, { to: 'ann@example.com' }));
      await endpoint.held();
      const calls = [
        () => rig.inbox.erase({ namespace: rig.namespace, text: 'ann@example.com' }),
        () => endpoint.recheck(),
      ];
      const first = calls[turns % 2]?.();
      for (let n = 0; n < turns >> 1; n++) await rig.ids();
      await Promise.all([first, calls[1 - (turns % 2)]?.()]);
      assert.deepEqual([await rig.ids({ state: 'waiting' }), await endpoint.held()], [[], {}]);
    }
  },

  async 'held: a copy does not run an event again that has been pruned'(_, createRig) {
    let keptMs = Infinity;
    const rig = await createRig({ retentionMs: () => keptMs });
    const endpoint = new StaleEndpoint(rig, { provider: batching });
    const pruned = () =>
      eventually(async () => {
        await rig.drain();
        return (await rig.ids()).length === 0;
      });

    await rig.sendBatch([{ id: 'earlier', type: 'changed' }], 'acme');
    await endpoint.send([eventOf('earlier')]);
    await endpoint.send([eventOf('earlier'), eventOf('new')]);
    assert.deepEqual(await endpoint.held(), { acme: 1 });
    keptMs = 1;
    await pruned();
    keptMs = Infinity;
    assert.equal((await endpoint.recheck({ provider: batching })).accepted, 1);
    assert.deepEqual(await rig.drain(), ['new']);

    await endpoint.send([eventOf('later')]);
    await endpoint.held();
    keptMs = 1;
    await sleep(5);
    await rig.sendBatch([{ id: 'later', type: 'changed' }], 'acme');
    await pruned();
    assert.equal((await endpoint.recheck({ provider: batching })).accepted, 0);
  },
};
