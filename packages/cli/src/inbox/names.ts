// A mistyped name matches nothing, which would look like health or like a finished job.
import type { Inbox, InboxFilter } from '@hookonce/core';
import { toColumn } from '@hookonce/core/internal';
import { UsageError } from '../command.ts';
import { toWord } from './shell.ts';

const MAX_NAMED = 20;

/** Throws unless the inbox has heard of the filter's namespace and consumer. */
export async function checkNames(
  inbox: Inbox,
  { namespace, consumer }: InboxFilter,
): Promise<void> {
  if (namespace === undefined && consumer === undefined) return;
  const [stats, pauses] = await Promise.all([inbox.stats(), inbox.pauses()]);
  const known = Object.entries(stats).flatMap(([namespace, { consumers }]) =>
    [undefined, ...Object.keys(consumers)].map((consumer) => ({ namespace, consumer })),
  );
  const all = [...known, ...pauses];
  const stored = namespace && toColumn(namespace);
  const inNamespace = all.filter((each) => each.namespace === (stored ?? each.namespace));
  check(
    'namespace',
    stored,
    all.map((each) => each.namespace),
  );
  check(
    'consumer',
    consumer,
    inNamespace.flatMap((each) => each.consumer ?? []),
  );
}

function check(kind: string, name: string | undefined, known: string[]): void {
  if (name === undefined || known.includes(name)) return;
  const names = [...new Set(known)].sort().map(toWord);
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '';
  throw new UsageError(
    `This inbox has had no delivery for the ${kind} ${toWord(name)}. ` +
      (names.length > 0
        ? `It has ${names.slice(0, MAX_NAMED).join(', ')}${more}.`
        : 'It has none.'),
  );
}
