// Fails each event once, runs it again, replays it, and prints its spans.
import { instrument } from '@hookonce/opentelemetry';
import { postgresInbox } from '@hookonce/postgres';
import { sqliteInbox } from '@hookonce/sqlite';
import pg from 'pg';
import { ownSpan, startSdk } from './sdk.ts';

const [place, encryptionKey] = process.argv.slice(2);
instrument();
const { spans } = startSdk();
const inbox = place.startsWith('postgres')
  ? postgresInbox({
      pool: new pg.Pool({ connectionString: place, allowExitOnIdle: true }),
      encryptionKey,
    })
  : sqliteInbox({ path: place, encryptionKey });
await inbox.reencrypt();

const seen = new Set();
async function paid({ id }) {
  await new Promise(setImmediate);
  ownSpan();
  if (!seen.has(id) && seen.add(id)) throw new Error('failed');
}
const work = { namespace: 'contracts', on: { paid }, retryDelayMs: () => 0, onError() {} };
await inbox.drain(work);
await inbox.replay({ namespace: 'contracts', state: 'done' });
await inbox.drain(work);
console.log(JSON.stringify(spans()));
