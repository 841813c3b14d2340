// Replay, dismiss and erase. Each counts into a plan, asks, and then changes what the plan holds.
import type { Inbox, InboxFilter } from '@hookonce/core';
import { type ChangeKind, changesOf, type Plan, plural } from '@hookonce/core/internal';
import { type Flags, UsageError } from '../../command.ts';
import { withInbox } from '../database/open.ts';
import { placeOf } from '../database/place.ts';
import { FILTER_FLAGS, FILTER_HELP, readFilter } from '../filter.ts';
import {
  actorOf,
  CONSENT_FLAGS,
  CONSENT_HELP,
  DATABASE_HELP,
  EXIT,
  type InboxCommand,
  parseFlags,
  type Values,
} from '../flags.ts';
import { checkNames } from '../names.ts';
import { perform } from '../perform.ts';
import type { Terminal } from '../terminal.ts';
import { eventTable, formatCount } from '../text.ts';

const FLAGS = { ...FILTER_FLAGS, ...CONSENT_FLAGS, 'dry-run': { type: 'boolean' } } as const;
const REPLAY_FLAGS = { 'reset-once': { type: 'boolean' } } as const;
const DISMISS_FLAGS = { reason: { type: 'string' } } as const;

type ChangeValues = Values<typeof FLAGS & typeof REPLAY_FLAGS & typeof DISMISS_FLAGS>;

interface Change {
  kind: ChangeKind;
  verb: string;
  past: string;
  summary: string;
  effect: string;
  leftAlone: string;
  flags: Flags;
  flagsHelp: string;
  example: string;
}

export const replay = commandFor({
  kind: 'replay',
  verb: 'Replay',
  past: 'Replayed',
  summary: 'Run events again',
  effect: 'Their handlers run again, after any new events. That goes for done events too.',
  leftAlone: 'Events that are running, erased or already due are left alone.',
  flags: REPLAY_FLAGS,
  flagsHelp: '\n  --reset-once             Also repeat the `once` steps that have finished',
  example: '--namespace contracts --state failed',
});

export const dismiss = commandFor({
  kind: 'dismiss',
  verb: 'Dismiss',
  past: 'Dismissed',
  summary: 'Set waiting or failed events aside',
  effect:
    'The events do not run, and raise no problem. They can be replayed until they are pruned.',
  leftAlone: 'Only waiting and failed events are dismissed.',
  flags: DISMISS_FLAGS,
  flagsHelp: '\n  --reason TEXT            Recorded for good, so name no person',
  example: "--tenant acme --state failed --reason 'Account closed'",
});

export const erase = commandFor({
  kind: 'erase',
  verb: 'Erase',
  past: 'Erased',
  summary: 'Remove the content of events for good',
  effect: 'The content goes for good, for all consumers. An event that has not run never will.',
  leftAlone: 'Erased events are left alone, and --text matches only whole words and addresses.',
  flags: {},
  flagsHelp: '',
  example: '--tenant acme --text signer@example.com',
});

function commandFor(change: Change): InboxCommand {
  const { kind, summary, effect, leftAlone, flagsHelp, example } = change;
  return {
    summary,
    help: `Usage: hookonce inbox ${kind} FILTERS [options]

${summary}. It counts them, asks, and then changes those events and no others.
${effect}
${leftAlone}

${CONSENT_HELP}
  --dry-run                Only count${flagsHelp}

${FILTER_HELP}

${DATABASE_HELP}

Example:
  hookonce inbox ${kind} ${example}`,
    run: (args, terminal) =>
      run(change, parseFlags(args, { ...FLAGS, ...change.flags }) as ChangeValues, terminal),
  };
}

function run(change: Change, flags: ChangeValues, terminal: Terminal): Promise<number> {
  const { kind, verb, past } = change;
  const filter = readFilter(flags);
  if (Object.keys(filter).length === 0) {
    throw new UsageError('Give a filter. For every event, pass --since 0.');
  }
  const consent = {
    by: actorOf(flags),
    ...(flags.reason && { reason: flags.reason }),
    ...(flags['reset-once'] && { resetOnce: true }),
  };

  const place = placeOf(flags, terminal.host);

  return withInbox(place, async (inbox) => {
    await checkNames(inbox, filter);
    const plan = await changesOf(inbox).plan(kind, filter, {
      onProgress: ({ planned }) => terminal.progress(`Counting: ${formatCount(planned)}`),
    });
    const { traces, held, losingSignature } = plan;
    const planned = plan.planned - plan.count;
    const report = (count: number, line: string): Promise<boolean> =>
      terminal.result(flags, { kind, planned, count, traces, held, losingSignature }, [line]);

    const unfinished = kind === 'erase' ? await changesOf(inbox).unfinishedErasures() : [];
    // Any erasure ends by emptying SQLite's log, which an earlier one could not.
    const mustClear = unfinished.some(({ state }) => state === 'clearing');
    if (unfinished.length > 0) terminal.say('An earlier erasure has not finished.');
    if (planned + traces + held === 0 && !mustClear) {
      await report(0, `Nothing to ${kind}. ${change.leftAlone}`);
      return EXIT.ok;
    }

    const events = plural(planned, 'event');
    terminal.say(
      `To ${kind}: ${events} in ${place.name}`,
      change.effect,
      ...warningsOf(plan, flags),
      ...(await sampleOf(inbox, plan, filter)),
    );
    if (flags['dry-run']) {
      await report(0, `It would ${kind} ${events}. Nothing was changed.`);
      return EXIT.ok;
    }
    if (!(await terminal.consents(flags, `${verb} ${events}?`))) return EXIT.declined;

    const end = await perform(changesOf(inbox), plan, consent, terminal);
    const count = end.count - plan.count;
    if (end.state !== 'done') {
      await report(
        count,
        `Stopped after ${formatCount(count)} of ${events}. For the rest, run this again.`,
      );
      return EXIT.interrupted;
    }
    const rest =
      count < planned ? ` ${formatCount(planned - count)} had changed since the count.` : '';
    await report(count, `${past} ${plural(count, 'event')}.${rest}`);
    if (held > 0 && (await inbox.erase(filter, { dryRun: true })) > 0) {
      terminal.say('More events match now, as a held delivery may have got in. Run this again.');
    }
    return EXIT.ok;
  });
}

function warningsOf(plan: Plan, flags: ChangeValues): string[] {
  const { state, count, traces, held, losingSignature } = plan;
  const isResumed = state !== 'ready';
  const places = plural(traces, 'batch body, error text or id', 'batch bodies, error texts or ids');
  return [
    isResumed &&
      `This goes on with an earlier replay, which has done ${formatCount(count)}. It keeps that ` +
        "one's events and its choice of --reset-once.",
    !isResumed && flags['reset-once'] && 'Their finished `once` steps run a second time.',
    traces > 0 && `The text also goes from ${places}, even of events that stay.`,
    held > 0 && `It also takes ${plural(held, 'held delivery', 'held deliveries')}.`,
    losingSignature > 0 &&
      `${plural(losingSignature, 'other event loses its', 'other events lose their')} signature, ` +
        "because a batch's body goes.",
  ].filter((line) => typeof line === 'string');
}

async function sampleOf(inbox: Inbox, plan: Plan, { consumer }: InboxFilter): Promise<string[]> {
  const narrowed = { state: plan.states, ...(consumer && { consumer }) };
  const pages = await Promise.all(plan.sample.map((ref) => inbox.list({ ...narrowed, ref })));
  const items = pages.flatMap((page) => page.items);
  if (items.length === 0) return [];
  const title = plan.planned > items.length ? ['The newest of them:'] : [];
  return ['', ...title, ...eventTable(items), ''];
}
