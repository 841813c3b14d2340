import type { Inbox } from '@hookonce/core';
import { deliveryAbout, type Engine, endpoint, NAMESPACE } from './inboxes.ts';
import { SECRET } from './workload.ts';

/** An inbox that holds finished events that have just arrived, among them a few that are looked up. */
export async function withKept(
  engine: Engine,
  prefix: string,
  count: number,
  tenants = 100,
): Promise<Inbox> {
  const inbox = engine.open(prefix);
  const send = endpoint({
    inbox,
    secret: undefined,
    tenant: () => ({ id: 'rare', secret: SECRET }),
  });
  for (let n = 0; n < 50; n++) await send(deliveryAbout('rare'));
  const fail = () => Promise.reject(new Error('It is kept as failed.'));
  await inbox.drain({
    namespace: NAMESPACE,
    on: { '*': fail },
    retryDelayMs: () => false,
    onError() {},
  });

  // Written directly, since a million deliveries would take minutes. They are newer than those above.
  const table = `${prefix}_inbox`;
  const isPostgres = engine.name === 'PostgreSQL';
  const numbers = `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})`;
  const [random, now] = isPostgres
    ? ['left(md5(random()::text), 22)', 'now()']
    : ['hex(randomblob(11))', Date.now()];
  const deliveryId = isPostgres ? '(n + 100)::text' : 'n + 100';
  await engine.prepare(`${numbers} INSERT INTO ${table}_deliveries
    SELECT ${deliveryId}, secret_mark, url, headers, body
    FROM numbers, (SELECT * FROM ${table}_deliveries LIMIT 1) AS sample`)();
  const shared = {
    ref: random,
    namespace: `'${NAMESPACE}'`,
    tenant: `'t' || (n % ${tenants})`,
    provider: "'stripe'",
    is_id_private: false,
    type: "'invoice.paid'",
    delivery_id: deliveryId,
    is_batched: false,
    bytes: 1024,
    received_us: `${Date.now() * 1000} + n`,
    lane: random,
    rank: "'c'",
    state: "'done'",
    due_at: now,
    finished_at: now,
  };
  const texts = { key: "'bench::' || n", id: random, subject: "'s' || n" };
  const insert = (name: string, row: object) =>
    engine.prepare(`${numbers} INSERT INTO ${table}_${name} (${Object.keys(row)})
      SELECT ${Object.values(row)} FROM numbers`)();
  if (isPostgres) {
    await insert('events', { ...shared, ...texts });
  } else {
    await insert('events', {
      event: 'n + 100',
      ...shared,
      id_digest: random,
    });
    await insert('texts', { event: 'n + 100', ...texts });
  }
  if (isPostgres) await engine.prepare(`VACUUM ANALYZE ${table}_events, ${table}_deliveries`)();
  return inbox;
}
