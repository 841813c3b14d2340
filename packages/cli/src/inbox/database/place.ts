// Where the inbox is, from the flags and the environment.
import { resolve } from 'node:path';
import { checkOptions, encryptionRules, SQL_STORE_RULES } from '@hookonce/core/internal';
import { type Host, UsageError } from '../../command.ts';
import type { CommonValues } from '../flags.ts';
import { toFlag } from '../shell.ts';

export interface InboxOptions {
  schema?: string;
  tablePrefix: string;
  encryptionKey?: string[];
}

export interface Place {
  kind: 'postgres' | 'sqlite';
  /** The URL or the file. It may hold a password, and is only for the driver. */
  address: string;
  /** The same without a password, for people. */
  name: string;
  options: InboxOptions;
  /** The flags that lead another command to the same inbox. */
  flags: string[];
}

const DEFAULT_PREFIX = 'hookonce';

const POSTGRES_URL = /^(postgres(?:ql)?:\/\/)(?:([^:/?#]*)(?::[^/?#]*)?@)?([^?#]*)(?:\?([^#]*))?$/i;
// Another database's URL, or settings such as `host=db password=x`.
const NOT_A_FILE = /:\/\/|^\w\w+:|:.*@|\b(password|pwd)\s*=/is;

export function placeOf(flags: CommonValues, { env }: Host): Place {
  const given = (flags.database ?? env.HOOKONCE_DATABASE)?.trim();
  if (!given) {
    throw new UsageError('Set HOOKONCE_DATABASE or pass --database: a postgres:// URL or a file.');
  }
  const database = /^postgres(ql)?:\/\//i.test(given) ? readUrl(given) : readPath(given);

  const schema = flags.schema ?? env.HOOKONCE_SCHEMA;
  if (schema && database.kind === 'sqlite') {
    throw new UsageError('SQLite has no schemas. Leave out --schema and HOOKONCE_SCHEMA.');
  }
  const keys = env.HOOKONCE_ENCRYPTION_KEY?.trim();
  const options = {
    tablePrefix: flags['table-prefix'] ?? (env.HOOKONCE_TABLE_PREFIX || DEFAULT_PREFIX),
    ...(keys && { encryptionKey: keys.split(',') }),
  };
  const { tablePrefix } = SQL_STORE_RULES;
  checkOptions('inbox()', options, { tablePrefix, ...encryptionRules(options) });

  const typed = {
    database: flags.database && database.name,
    schema: flags.schema,
    'table-prefix': flags['table-prefix'],
  };
  return {
    ...database,
    options: { ...options, ...(schema && { schema }) },
    flags: Object.entries(typed).flatMap(([name, value]) => (value ? toFlag(name, value) : [])),
  };
}

type Database = Pick<Place, 'kind' | 'address' | 'name'>;

function readUrl(address: string): Database {
  const [, scheme, user, rest = '', query = ''] = POSTGRES_URL.exec(address) ?? [];
  // A password with a bare / or ? spills into these, and would be shown or taken for the host.
  if (!scheme || `${rest}${query}`.includes('@') || !URL.canParse(scheme + rest)) {
    throw new UsageError(
      "The database's URL is not valid. Check its port. In a name or password, write / as %2F, " +
        '? as %3F, # as %23 and @ as %40.',
    );
  }
  // A name without a value may be the rest of a password that has a bare &.
  const settings = [...new URLSearchParams(query)].filter(
    ([name, value]) => value && !/password/i.test(name),
  );
  const search = settings.length > 0 ? `?${new URLSearchParams(settings)}` : '';
  return { kind: 'postgres', address, name: `${scheme}${user ? `${user}@` : ''}${rest}${search}` };
}

function readPath(path: string): Database {
  if (NOT_A_FILE.test(path)) {
    throw new UsageError('The database must be a postgres:// URL, or the path of a SQLite file.');
  }
  const address = resolve(path);
  return { kind: 'sqlite', address, name: address };
}
