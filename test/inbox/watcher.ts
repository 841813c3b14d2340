// Watches an inbox until it is told to stop, and prints what it hears.
import { postgresInbox } from '@hookonce/postgres';
import { sqliteInbox } from '@hookonce/sqlite';
import pg from 'pg';

const [place] = process.argv.slice(2);
const inbox = place.startsWith('postgres')
  ? postgresInbox({ pool: new pg.Pool({ connectionString: place, allowExitOnIdle: true }) })
  : sqliteInbox({ path: place });
const watcher = inbox.watch({
  everyMs: 10,
  onProblem: ({ kind, consumer }) => console.log(`${kind} ${consumer} opened`),
  onResolved: ({ kind, consumer }) => console.log(`${kind} ${consumer} ended`),
});
process.once('SIGTERM', () => watcher.close());
process.send('ready', () => process.disconnect());
