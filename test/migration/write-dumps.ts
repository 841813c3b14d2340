// How the dumps and views in test/inbox/format-1 and format-2 were made. They are fixed: no test runs this.
// Usage: node --import tsx test/migration/write-dumps.ts <format> <folder>
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { startPostgres } from '../support/servers.ts';
import { pathOf } from '../support/servers-process.ts';
import { released, today } from './code.ts';
import { live, viewOf } from './story.ts';
import { liveInFormat2, viewOfFormat2 } from './story-2.ts';

const [format, folder] = process.argv.slice(2);
const code = format === '1' ? await released() : today;
const save = (name, text) =>
  writeFileSync(join(folder, name), `${text.trimEnd()}\n`, { flag: 'wx' });

// The leases and the retries must stay in the future.
const POSTPONE = `UPDATE hookonce_inbox_jobs SET due_us = due_us * 2 WHERE due_us > 0;
  UPDATE hookonce_inbox_queue SET due_us = due_us * 2 WHERE tier IN (0, 4);`;

async function lifeOf(open, exec) {
  if (format === '1') return live(code, open()).then(() => viewOf(open()));
  const inbox = await liveInFormat2(code, open);
  await exec(POSTPONE);
  return viewOfFormat2(inbox);
}

async function write(name, open, exec, dump) {
  const view = await lifeOf(open, exec);
  save(`${name}.sql`, code[`${name}InboxDdl`]());
  save(`${name}-view.txt`, JSON.stringify({ writtenAt: Date.now(), view }));
  save(`${name}-rows.sql`, dump().join('\n'));
}

const server = await startPostgres();
const pool = new pg.Pool({ connectionString: server.url });
await write(
  'postgres',
  (options) => code.postgresInbox({ pool, ...options }),
  (sql) => pool.query(sql),
  () => {
    const flags = ['--data-only', '--inserts', '--exclude-table=*_(version|format)', server.url];
    const dump = execFileSync(pathOf('pg_dump'), flags, { encoding: 'utf8' });
    const rows = dump.split('\n').filter((line) => !/^(--|\\|SET |$)|set_config/.test(line));
    // Without the triggers of format 1, which would count each event again.
    return ['SET LOCAL session_replication_role = replica;', ...rows];
  },
);

const { database } = code.sqliteInbox({ path: ':memory:' });
await write(
  'sqlite',
  (options) => code.sqliteInbox({ database, ...options }),
  (sql) => database.exec(sql),
  () => {
    const column = (sql) => database.prepare(sql).all().flatMap(Object.values);
    const tables = column(`SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid`);
    return tables.flatMap((table) => {
      const values = column(`SELECT 'quote(' || name || ')' FROM pragma_table_info('${table}')`);
      const rows = column(`SELECT ${values.join(" || ', ' || ")} FROM ${table}`);
      return [
        `DELETE FROM ${table};`,
        ...rows.map((row) => `INSERT INTO ${table} VALUES (${row});`),
      ];
    });
  },
);
process.exit();
