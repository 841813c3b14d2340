import type { InboxPause, InboxProblem, InboxStats } from '@hookonce/core';
import { plural } from '@hookonce/core/internal';
import type { FC } from 'hono/jsx';
import { arrivalsIn, RANGES } from '../data/arrivals.ts';
import { consumersIn } from '../data/consumers.ts';
import { sumOf } from '../data/counts.ts';
import { cardsOf, situationOf } from '../data/problem-cards.ts';
import { number } from '../lib/text.ts';
import { invalidAddress } from '../page-error.ts';
import { Chart } from '../parts/chart.tsx';
import { Endpoints } from '../parts/endpoints.tsx';
import { StateLinks } from '../parts/filter.tsx';
import { Icon } from '../parts/icon.tsx';
import { Card, Empty, Page } from '../parts/layout.tsx';
import { PauseTable } from '../parts/pause-table.tsx';
import { NoProblem, Problem } from '../parts/problem.tsx';
import { Table } from '../parts/table.tsx';
import { Prose, Text, Time } from '../parts/values.tsx';
import { type Reply, useVisit, type Visit } from '../visit.ts';

const MAX_CARDS = 6;
const MAX_REFUSAL_ROWS = 20;
const MAX_PAUSE_ROWS = 50;

export async function overviewPage(visit: Visit): Promise<Reply> {
  const { inbox, query, zone, link, access } = visit;
  const rangeName = query.get('range') ?? 'day';
  const range = Object.entries(RANGES).find(([name]) => name === rangeName)?.[1];
  if (!range) throw invalidAddress(`"range" must be one of ${Object.keys(RANGES).join(', ')}.`);

  const situation = await situationOf(visit);
  const { stats, pauses, problems } = situation;
  if (Object.keys(stats).length + problems.length === 0) return <NothingYet pauses={pauses} />;
  const cards = await cardsOf(visit, situation, problems.slice(0, MAX_CARDS));
  const periods = await inbox.optional((quickly) => arrivalsIn(range, quickly, zone));

  const hasConsumers = consumersIn(stats).length > 0;
  const ranges = (
    <nav class="tabs" aria-label="Span of the chart">
      {Object.entries(RANGES).map(([name, { label }]) => (
        <a href={link('', { range: name })} aria-current={name === rangeName ? 'true' : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
  return (
    <Page title="Overview" section="Overview">
      <div class="heading">
        <h1>Overview</h1>
        <div class="title">
          <p class="muted">
            As of <Time at={new Date()} />
          </p>
          {access.role === 'operator' && (
            <a class="button" href={link('pause')}>
              <Icon name="pause" />
              Pause…
            </a>
          )}
        </div>
      </div>
      <section class="problems" aria-label="Problems">
        {cards.map((card) => (
          <Problem {...card} />
        ))}
        {cards.length === 0 && <NoProblem />}
        <MoreProblems rest={problems.slice(MAX_CARDS)} />
      </section>
      <Pauses pauses={pauses} hasConsumers={hasConsumers} />
      <StateLinks
        look="tiles"
        filter={{}}
        counts={sumOf(Object.values(stats).map(({ counts }) => counts))}
      />
      {hasConsumers && (
        <p class="muted">Here and in the chart, an event counts once for each of its consumers.</p>
      )}
      <Card title="Arrivals and failures" tools={ranges}>
        {periods ? (
          <Chart range={range} periods={periods} />
        ) : (
          <p class="pad">The chart took too long to load. Try a shorter span.</p>
        )}
      </Card>
      <Endpoints stats={stats} />
      <Refusals stats={stats} />
    </Page>
  );
}

const Pauses: FC<{ pauses: InboxPause[]; hasConsumers: boolean }> = ({ pauses, hasConsumers }) => {
  if (pauses.length === 0) return null;
  // Handlers can make one for each tenant, which must not hide what a person has to resume.
  const sorted = pauses.toSorted((a, b) => Number(a.isAutomatic) - Number(b.isAutomatic));
  return (
    <Card title="Paused">
      <PauseTable pauses={sorted.slice(0, MAX_PAUSE_ROWS)} hasConsumers={hasConsumers} hasButtons />
      {pauses.length > MAX_PAUSE_ROWS && (
        <p class="pad muted">
          These are {MAX_PAUSE_ROWS} of {number(pauses.length)}. A waiting event's page shows the
          pauses that hold it.
        </p>
      )}
    </Card>
  );
};

const NothingYet: FC<{ pauses: InboxPause[] }> = ({ pauses }) => (
  <Page title="Overview" section="Overview">
    <h1>Overview</h1>
    <Pauses pauses={pauses} hasConsumers />
    <Empty title="No delivery has arrived yet">
      <p>
        <Prose of="Events appear here once an endpoint that has this `inbox` accepts them. Send a test event from your provider's settings, or with `hookonce send`." />
      </p>
    </Empty>
  </Page>
);

const MoreProblems: FC<{ rest: InboxProblem[] }> = ({ rest }) => {
  if (rest.length === 0) return null;
  const urgent = rest.filter(({ isUrgent }) => isUrgent).length;
  return (
    <p class="inline">
      <span class="strong">
        {plural(rest.length, 'more problem')}
        {urgent > 0 && `, ${number(urgent)} urgent`}
      </span>
      <a class="button" href={useVisit().link('problems')}>
        See all problems
      </a>
    </p>
  );
};

const Refusals: FC<{ stats: InboxStats }> = ({ stats }) => {
  const rows = Object.entries(stats)
    .flatMap(([namespace, { refusals }]) => refusals.map((each) => ({ ...each, namespace })))
    .sort((a, b) => b.count - a.count);
  if (rows.length === 0) return null;
  return (
    <Card title="Refused in the last day">
      <Table
        label="Refusals"
        rows={rows.slice(0, MAX_REFUSAL_ROWS)}
        columns={[
          { name: 'Reason', cell: ({ code }) => <code>{code}</code> },
          { name: 'Endpoint', cell: ({ namespace }) => <Text of={namespace} /> },
          rows.some(({ tenant }) => tenant) && {
            name: 'Tenant',
            cell: ({ tenant }) => (tenant ? <Text of={tenant} /> : 'Not known'),
          },
          { name: 'Requests', class: 'number', cell: ({ count }) => number(count) },
          { name: 'Latest', class: 'fit', cell: ({ lastAt }) => <Time at={lastAt} withAge /> },
        ]}
      />
      <p class="pad muted">
        {rows.length > MAX_REFUSAL_ROWS &&
          `These are the top ${MAX_REFUSAL_ROWS} of ${rows.length}. `}
        Anybody who can reach an endpoint can cause a refusal. Their content is never shown.
      </p>
    </Card>
  );
};
