import type { Inbox, InboxAttempt, InboxFilter, InboxItem, InboxRecord } from '@hookonce/core';
import { exactJsonOf } from '@hookonce/core/internal';
import { UsageError } from '../../command.ts';
import { reindent } from '../../input/json-numbers.ts';
import { withInbox } from '../database/open.ts';
import { placeOf } from '../database/place.ts';
import { FILTER_FLAGS, FILTER_HELP, readFilter } from '../filter.ts';
import { DATABASE_HELP, EXIT, type InboxCommand, parseFlags } from '../flags.ts';
import { checkNames } from '../names.ts';
import { formatTime } from '../text.ts';

export const show: InboxCommand = {
  summary: 'Show one event, with its attempts, errors and payload',
  help: `Usage: hookonce inbox show REF [options]
       hookonce inbox show [filters] [options]

Shows all that is kept of one event. If several match, it shows the newest and says so.

${FILTER_HELP}

${DATABASE_HELP}

Example:
  hookonce inbox show --state failed`,

  run(args, terminal) {
    const flags = parseFlags(args, FILTER_FLAGS);
    const filter = readFilter(flags);
    if (Object.keys(filter).length === 0) {
      throw new UsageError('Name the event by the ref that "list" prints, or by filters.');
    }

    return withInbox(placeOf(flags, terminal.host), async (inbox) => {
      await checkNames(inbox, filter);
      const [item, ...others] = await newest(inbox, filter);
      const { consumer } = item ?? {};
      const record = item && (await inbox.get(item, consumer ? { consumer } : {}));
      if (!record) throw new UsageError('No event matches.');
      await terminal.print(flags.json ? [toJson(record)] : toLines(record));
      if (others.some(({ ref }) => ref !== record.ref)) {
        terminal.say('Other events match too. This is the newest.');
      }
      return EXIT.ok;
    });
  },
};

async function newest(inbox: Inbox, filter: InboxFilter): Promise<InboxItem[]> {
  // A search for text can end a page before its first match.
  for (let cursor: string | undefined; ; ) {
    const page = await inbox.list({ ...filter, cursor });
    if (page.items.length > 0 || page.cursor === undefined) return page.items;
    cursor = page.cursor;
  }
}

/** With the digits that the sender wrote. `undefined` where only the body can give them. */
function payloadOf({ event, rawBody }: InboxRecord, indent: number): string | undefined {
  try {
    const exact = exactJsonOf(event.payload, rawBody);
    return exact && reindent(exact, indent);
  } catch (error) {
    // JSON can be parsed to a greater depth than it can be written.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function toJson(record: InboxRecord): string {
  const { event, rawBody, isCut: _isCut, ...standing } = record;
  const { payload: _payload, ...envelope } = event;
  const json = JSON.stringify({ ...envelope, ...standing, bodyBase64: rawBody.toString('base64') });
  return `${json.slice(0, -1)},"payload":${payloadOf(record, 0) ?? 'null'}}`;
}

function toLines(record: InboxRecord): string[] {
  const { event, headers, consumers, changes } = record;
  const facts = {
    Ref: record.ref,
    State: record.state,
    Cause: record.cause,
    Type: event.type,
    Provider: event.provider,
    Namespace: record.namespace,
    Tenant: event.tenant,
    Subject: event.subject,
    Id: event.id,
    Key: event.key,
    Occurred: event.occurredAt,
    Received: formatTime(record.receivedAt),
    Origin: record.origin,
    Signature: record.isSigned ? `matched the secret ${record.secretMark}` : 'none is kept',
    URL: record.url,
  };
  const work = Object.entries(consumers).flatMap(([name, { state, nextAttemptAt, attempts }]) => [
    '',
    `Consumer ${name}: ${state}${nextAttemptAt ? `, due at ${formatTime(nextAttemptAt)}` : ''}`,
    ...attempts.flatMap(attemptLines),
  ]);
  const payload = payloadOf(record, 2)?.split('\n');
  return [
    ...Object.entries(facts).flatMap(([name, value]) => (value ? name.padEnd(11) + value : [])),
    ...work,
    ...section(
      'Changes',
      changes.map(
        ({ at, kind, by, reason }) =>
          `${formatTime(at)}  ${kind} by ${by}${reason ? `: ${reason}` : ''}`,
      ),
    ),
    ...section(
      'Headers',
      Object.entries(headers).map(([name, value]) => `${name}: ${value}`),
    ),
    ...(record.state === 'erased'
      ? []
      : section(payload ? 'Payload' : 'Body', payload ?? [record.rawBody.toString()])),
  ];
}

function attemptLines({ attempt, startedAt, endedAt, outcome, error }: InboxAttempt): string[] {
  const end = endedAt
    ? `${outcome} after ${endedAt.getTime() - startedAt.getTime()} ms`
    : 'running';
  // An error can quote the payload, so each of its lines is marked as a quotation.
  const quoted = error?.split(/\r?\n/).map((line) => `    | ${line}`) ?? [];
  return [`  Attempt ${attempt} at ${formatTime(startedAt)}: ${end}`, ...quoted];
}

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
