import { existsSync } from 'node:fs';
import type { Inbox } from '@hookonce/core';
import { withTimeout } from '@hookonce/core/internal';
import { UsageError } from '../../command.ts';
import { codeOf, isMisuse, messageOf } from '../errors.ts';
import { toFlag } from '../shell.ts';
import type { Connection, Table } from './connection.ts';
import type { Place } from './place.ts';
import { connectPostgres } from './postgres.ts';
import { connectSqlite } from './sqlite.ts';

const CLOSE_MS = 1_000;

/** What a database holds at the schema and prefix that were given. */
export type Finding =
  | { tables: 'current'; inbox: Inbox }
  | { tables: 'format 1'; events: Table }
  /** `elsewhere` has the flags of each inbox that it does hold. */
  | { tables: 'none'; elsewhere: string[] };

export const isMissingFile = ({ kind, address }: Place): boolean =>
  kind === 'sqlite' && !existsSync(address);

/** Opens an inbox whose tables are there and current. It creates nothing. */
export async function withInbox<T>(place: Place, use: (inbox: Inbox) => Promise<T>): Promise<T> {
  if (isMissingFile(place)) throw new Error(`There is no file ${place.name}.`);
  return withConnection(place, async (connection) => {
    const found = await look(connection, place);
    if (found.tables === 'current') return use(found.inbox);
    if (found.tables === 'none') throw new Error(describeNone(place, found.elsewhere));
    throw new Error(
      `The inbox in ${place.name} has the tables of an earlier release (format 1). Upgrade the ` +
        `app, or run: ${commandLine(place, 'migrate')}`,
    );
  });
}

export async function withConnection<T>(
  place: Place,
  use: (connection: Connection) => Promise<T>,
): Promise<T> {
  const connect = place.kind === 'postgres' ? connectPostgres : connectSqlite;
  const connection = await connect(place).catch((error) => cannotOpen(place, error));
  try {
    return await use(connection);
  } finally {
    // The result is settled by now, and the process ends anyway.
    await withTimeout(connection.close(), CLOSE_MS).catch(() => {});
  }
}

export function look(connection: Connection, place: Place): Promise<Finding> {
  return find(connection, place).catch((error) => cannotOpen(place, error));
}

async function find(connection: Connection, { options }: Place): Promise<Finding> {
  const inbox = connection.inbox({ createTables: false });
  if (typeof inbox.problems !== 'function') {
    throw new UsageError("This project's Hookonce is older than this command. Upgrade it first.");
  }
  try {
    await inbox.pauses();
    return { tables: 'current', inbox };
  } catch (error) {
    if (codeOf(error) !== 'store_unavailable') throw error;
    const tables = await connection.tables();
    const own = (suffix: string): Table | undefined =>
      tables.find(({ name, isInReach }) => isInReach && name === options.tablePrefix + suffix);
    if (own('_inbox_format')) throw error;
    const events = own('_inbox_events');
    if (events) return { tables: 'format 1', events };
    return { tables: 'none', elsewhere: [...new Set(tables.flatMap(flagsOfInbox))] };
  }
}

function flagsOfInbox({ schema, name }: Table): string[] {
  const [, prefix] = /^(.+)_inbox_(format|events)$/.exec(name) ?? [];
  if (prefix === undefined) return [];
  return [`${schema ? `${toFlag('schema', schema)} ` : ''}${toFlag('table-prefix', prefix)}`];
}

export function describeNone({ name, options }: Place, elsewhere: string[]): string {
  const where = options.schema ? ` in the schema ${options.schema}` : '';
  const hint =
    elsewhere.length > 0
      ? `It has one at: ${elsewhere.slice(0, 10).join(', and at: ')}`
      : "It has no other inbox either. Check that it is your app's database.";
  return `${name} has no inbox with the table prefix ${options.tablePrefix}${where}. ${hint}`;
}

function cannotOpen({ name }: Place, error: unknown): never {
  if (isMisuse(error)) throw error;
  throw new Error(`Cannot use ${name}: ${messageOf(error)}`);
}

/** A command for the same inbox, to paste into a shell. */
export const commandLine = ({ flags }: Place, ...words: string[]): string =>
  ['hookonce inbox', ...words, ...flags].filter(Boolean).join(' ');
