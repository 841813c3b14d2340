import type { InboxFilter, InboxPause, InboxProblem, NamespaceStats } from '@hookonce/core';
import { plural, STATES, toColumn } from '@hookonce/core/internal';
import { UsageError } from '../../command.ts';
import type { Line } from '../../output.ts';
import { withInbox } from '../database/open.ts';
import { placeOf } from '../database/place.ts';
import { flagsOf, readFilter, SCOPE_FLAGS, SCOPE_HELP, spanOf } from '../filter.ts';
import { DATABASE_HELP, EXIT, type InboxCommand, parseFlags } from '../flags.ts';
import { checkNames } from '../names.ts';
import { pauseLines, remediesFor } from '../remedies.ts';
import { formatCount, formatTime, table } from '../text.ts';

const FLAGS = {
  ...SCOPE_FLAGS,
  'overdue-after': { type: 'string' },
  'quiet-after': { type: 'string' },
} as const;

type Told = InboxProblem & { commands: string[] };

export const status: InboxCommand = {
  summary: 'Show the counts, the pauses and what is wrong',
  help: `Usage: hookonce inbox status [options]

Prints the counts, the pauses, and each problem with the commands for it. It exits 1 if a
problem is urgent, and 2 or 3 if it could not find out.

${SCOPE_HELP}
  --overdue-after SPAN     How long a due event may wait, such as 10m. Default 30s
  --quiet-after SPAN       How long an endpoint may be silent, or "never". Default 1d

${DATABASE_HELP}

Example:
  hookonce inbox status --namespace contracts`,

  run(args, terminal) {
    const flags = parseFlags(args, FLAGS);
    const scope = readFilter(flags);
    const { namespace, consumer, ...ofTenant } = scope;
    const thresholds = {
      overdueAfterMs: readSpan('overdue-after', flags['overdue-after']),
      quietAfterMs: readSpan('quiet-after', flags['quiet-after']),
    };
    const place = placeOf(flags, terminal.host);
    const isInScope = (each: Pick<InboxProblem, 'namespace'> & { consumer?: string }): boolean =>
      (namespace === undefined || each.namespace === toColumn(namespace)) &&
      (consumer === undefined || (each.consumer ?? consumer) === consumer);

    return withInbox(place, async (inbox) => {
      await checkNames(inbox, scope);
      const [allStats, pauses, allProblems] = await Promise.all([
        inbox.stats({ ...ofTenant, ...(consumer && { consumer }) }),
        inbox.pauses(scope),
        inbox.problems({ ...ofTenant, ...thresholds }),
      ]);
      const stats = Object.entries(allStats).filter(([namespace]) => isInScope({ namespace }));
      if (stats.length === 0) checkTenant(scope, pauses);
      const problems = allProblems
        .filter(isInScope)
        .map((problem) => ({ ...problem, commands: remediesFor(place, problem, pauses) }));

      const isUrgent = problems.some((problem) => problem.isUrgent);
      const result = { isUrgent, problems, pauses, stats: Object.fromEntries(stats) };
      await terminal.result(flags, result, [
        `The inbox in ${place.name}`,
        '',
        ...(stats.length > 0 ? countLines(stats) : ['It has had no delivery yet.']),
        ...(pauses.length > 0 ? ['', 'Pauses', ...pauseLines(place, pauses)] : []),
        ...problems.flatMap(problemLines),
        '',
        verdictOn(problems),
      ]);
      return isUrgent ? EXIT.urgent : EXIT.ok;
    });
  },
};

function readSpan(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const spanMs = text === 'never' ? Infinity : spanOf(text);
  if (spanMs) return spanMs;
  throw new UsageError(`--${flag} takes a span such as 90s, 10m, 2h or 7d, or "never".`);
}

/** A mistyped tenant has no problems. */
function checkTenant(scope: InboxFilter, pauses: InboxPause[]): void {
  if (scope.tenant === undefined || pauses.some(({ tenant }) => tenant === scope.tenant)) return;
  throw new UsageError(`This inbox has no event or refusal for ${flagsOf(scope)}.`);
}

function countLines(stats: [string, NamespaceStats][]): string[] {
  const rows = stats.flatMap(([namespace, own]) => {
    const named = Object.entries(own.consumers);
    const isShared = named.some(([name]) => name !== 'default');
    return (isShared ? named : [['', own] as const]).map(([consumer, { counts }]) => ({
      NAMESPACE: namespace,
      CONSUMER: consumer,
      ...Object.fromEntries(STATES.map((each) => [each.toUpperCase(), formatCount(counts[each])])),
      'LAST ARRIVAL': own.lastArrivalAt && formatTime(own.lastArrivalAt),
    }));
  });
  return table(rows);
}

function problemLines(problem: Told): (Line | string)[] {
  const { isUrgent, title, namespace, consumer, tenant, since, detail, advice, commands } = problem;
  const owner = [
    namespace,
    consumer && consumer !== 'default' && `consumer ${consumer}`,
    tenant && `tenant ${tenant}`,
    `since ${formatTime(since)}`,
  ];
  const text = `${title} (${owner.filter(Boolean).join(', ')})`;
  return [
    '',
    isUrgent ? { label: 'URGENT', tone: 'bad', text } : { label: 'NOTICE', tone: 'quiet', text },
    `  ${detail}`,
    `  ${advice}`,
    ...commands.map((command) => `    ${command}`),
  ];
}

function verdictOn(problems: Told[]): string {
  if (problems.length === 0) return 'No problems.';
  const urgent = problems.filter(({ isUrgent }) => isUrgent).length;
  return `${plural(problems.length, 'problem')}, ${urgent || 'none'} urgent.`;
}
