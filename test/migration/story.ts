// An inbox's life that leaves events in every state, and all that the API then says of it.
import assert from 'node:assert/strict';
import { eventJson, SECRET, signed } from '../support/client.ts';
import { gate } from '../support/gate.ts';

export const namespace = 'contracts';
export const ODD = "Łukasz's \u0000 \ud800 \\ 😀";
const DAY_MS = 24 * 3_600_000;

const about = (id, subject, fields = {}) => ({
  id,
  data: { envelope: { id: subject } },
  ...fields,
});

/** `code` is the release's, or today's. The senders resolve to the answer's status or code. */
export function sendersOf(code, inbox) {
  const provider = code.defineProvider({ ...code.bbSign(), sequence: 'seq' });
  const batches = code.defineProvider({ ...provider, split: ({ events }) => events });
  async function deliver(options, body, secret = SECRET) {
    const all = { provider, inbox, namespace, storeTimeoutMs: 10_000, onError() {}, ...options };
    const request = { url: '/hooks?from=test', ...signed(body, { secret }) };
    const answer = JSON.parse((await code.createReceiver(all).handle(request)).body);
    return answer.status ?? answer.code;
  }
  return {
    send: (id, subject = undefined, { tenant, secret, ...fields } = {}) =>
      deliver(
        tenant ? { tenant: () => ({ id: tenant, secret: SECRET }) } : { secret: SECRET },
        eventJson(about(id, subject, fields)),
        secret,
      ),
    sendBatch: (...ids) =>
      deliver(
        { provider: batches, secret: SECRET, namespace: 'mail' },
        JSON.stringify({
          events: ids.map((id) => about(id, undefined, { type: 'sent', to: ODD })),
        }),
      ),
  };
}

/** Two handlers are still running when it resolves, and never end. */
export async function live(code, inbox) {
  const { send, sendBatch } = sendersOf(code, inbox);
  const drain = (handler, options = {}) =>
    inbox.drain({ namespace, on: { 'envelope.completed': handler }, onError() {}, ...options });
  const fail = () => Promise.reject(Object.assign(new Error(ODD), { stack: '' }));
  async function mark({ subject }, { once }) {
    await once(() => {});
    if (subject) await once(() => {}, { step: 'Łódź', per: 'subject' });
  }

  await send('done', 'doc-1', { seq: 0.1 + 0.2, createdAt: '2026-01-02T03:04:05.678Z' });
  await send('replayed', 'doc-2', { tenant: 'acme', seq: 2 ** 53 - 1 });
  await send('erased', 'doc-3', { tenant: 'acme' });
  await send('erased-doc-4', 'doc-4');
  await send(ODD, ODD.repeat(30), { tenant: 'Łódź: 1', seq: 1e-7 });
  await send('ignored', undefined, { type: ODD });
  await drain(mark);
  await send('failed', 'doc-5');
  await send('erased-failure', 'doc-6');
  await drain(fail, { retryDelayMs: (attempt) => attempt < 3 && 0 });
  await send('retry', 'doc-7', { tenant: 'acme' });
  await drain(fail, { retryDelayMs: () => DAY_MS + 0.5 });

  await sendBatch('b1', 'b2');
  await inbox.drain({ namespace: 'mail', on: { '*'() {} } });
  await sendBatch('b2', 'b3', 'b4');
  await sendBatch('b5', 'b6');

  await send('running', 'doc-8', { seq: 1 });
  await send('erased-running', 'doc-9');
  const [bothRun, running] = [gate(), new Set()];
  async function hang(event, context) {
    await mark(event, context);
    if (running.add(event.id).size === 2) bothRun.open();
    await new Promise(() => {});
  }
  void drain(hang, { concurrency: 2, leaseMs: 3_600_000, maxProcessingMs: 3_600_000 });
  await bothRun.opened;

  await send('after-running', 'doc-8', { seq: 2 });
  await send('second', 'doc-1', { seq: 20 });
  await send('first', 'doc-1', { seq: 10 });
  await send('large', undefined, { pad: 'x'.repeat(3_000) });
  assert.equal(await inbox.replay({ id: 'replayed', tenant: 'acme' }, { by: 'Łukasz' }), 1);
  for (const id of ['erased', 'erased-doc-4', 'erased-failure', 'erased-running', 'b5']) {
    assert.equal(await inbox.erase({ id }, { by: 'dpo' }), 1);
  }
  await send('forged', undefined, { secret: 'whsec_wrong' });
  await send('forged', undefined, { secret: 'whsec_wrong', tenant: 'acme' });
  await inbox.stats();
}

const FILTERS = [
  {},
  { tenant: 'acme' },
  { tenant: 'Łódź: 1' },
  { namespace: 'mail' },
  { subject: 'doc-1' },
  { subject: ODD.repeat(30) },
  { type: ODD },
  { text: 'łukasz' },
  ...[ODD, 'erased', 'erased-doc-4', 'b2'].map((id) => ({ id })),
  ...['waiting', 'running', 'done', 'ignored', 'failed', 'erased'].map((state) => ({ state })),
];

// The release does not give these.
const ADDED_FIELDS = [
  'cause',
  'origin',
  'isPayloadSigned',
  'isSigned',
  'otherEvents',
  'origin',
  'held',
  'consumer',
  'consumers',
  'dismissed',
];

/** The release gives no body for an event whose batch is gone, and no filter in a change. */
const asReleased = ({ isSigned = true, rawBody, changes, ...record }) => ({
  ...record,
  rawBody: isSigned ? rawBody : '',
  changes: changes.map(({ kind, by, at }) => ({ kind, by, at })),
});

/** As JSON, without the durations that grow. With an `earlier` view, it pages by that one's cursors. */
export async function viewOf(inbox, earlier = undefined) {
  const cursors = earlier?.cursors ?? {
    list: (await inbox.list({ limit: 5 })).cursor,
    actions: (await inbox.actions({ limit: 2 })).cursor,
  };
  const { items } = await inbox.list();
  const ids = async (options) => (await inbox.list(options)).items.map(({ id }) => id);
  const exported = [];
  for await (const delivery of inbox.export()) exported.push(delivery);
  const view = {
    cursors,
    items,
    records: await Promise.all(items.map((item) => inbox.get(item).then(asReleased))),
    found: await Promise.all(FILTERS.map(ids)),
    counts: await Promise.all(FILTERS.map((filter) => inbox.count(filter))),
    nextPage: await ids({ cursor: cursors.list }),
    actions: (await inbox.actions()).items,
    nextActions: (await inbox.actions({ cursor: cursors.actions })).items,
    stats: [await inbox.stats(), await inbox.stats({ tenant: 'acme' })],
    exported: exported.filter(({ isSigned }) => isSigned !== false),
  };
  return JSON.parse(
    JSON.stringify(view, (name, value) => {
      if (ADDED_FIELDS.includes(name)) return undefined;
      if (name === 'oldestWaitingMs' || name === 'overdueMs') return value > 0 || undefined;
      return name === 'rawBody' ? Buffer.from(value).toString('utf8') : value;
    }),
  );
}
