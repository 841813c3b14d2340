import { createReceiver } from '@hookonce/core';
import { signDelivery } from '@hookonce/core/testing';
import { postgresInbox } from '@hookonce/postgres';
import { signclad } from '@hookonce/providers';
import pg from 'pg';
import { PgBoss } from 'pg-boss';
import { handOff } from './hand-off.ts';

const [url] = process.argv.slice(2);
const boss = await new PgBoss(url).start();
await boss.createQueue('archive');
const pool = new pg.Pool({ connectionString: url });
const inbox = postgresInbox({ pool });
const signer = { provider: signclad(), secret: 'secret' };
await createReceiver({ ...signer, inbox, namespace: 'contracts' }).handle(
  signDelivery({ ...signer, id: '1' }),
);

// The first attempt fails inside the transaction, after the job is written. The second fails after it.
const send = handOff(boss, 'archive');
const fail = () => Promise.reject(new Error('failed'));
async function handler(event, context) {
  const failingOnce = (work, options) => context.once((tx) => work(tx).then(fail), options);
  await send(event, context.attempt === 1 ? { once: failingOnce } : context);
  if (context.attempt === 2) await fail();
}
await inbox.drain({
  namespace: 'contracts',
  on: { '*': handler },
  retryDelayMs: (n) => n < 5 && 0,
  onError() {},
});

const jobs = await boss.fetch('archive', { batchSize: 10 });
const { state, attempts } = await inbox.get(jobs[0].data.key);
console.log(`${jobs.length} job, ${state} after ${attempts.length} attempts`);
await Promise.all([boss.stop(), pool.end()]);
