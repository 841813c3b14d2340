import type { InboxAction } from '@hookonce/core';
import { fromNow, plural } from '@hookonce/core/internal';
import type { FC } from 'hono/jsx';
import { fromCursor } from '../data/cursor.ts';
import { ACTION_KINDS } from '../data/scoped-inbox.ts';
import { number } from '../lib/text.ts';
import { Badge } from '../parts/badge.tsx';
import { FilterChips, LABELS } from '../parts/filter.tsx';
import { DID } from '../parts/history.tsx';
import { Empty, Notice, Page } from '../parts/layout.tsx';
import { LeftoverNotice } from '../parts/leftover.tsx';
import { Paging } from '../parts/paging.tsx';
import { Table } from '../parts/table.tsx';
import { Text, Time } from '../parts/values.tsx';
import { type Reply, useVisit, type Visit } from '../visit.ts';

export async function activityPage(visit: Visit): Promise<Reply> {
  const { inbox, query, link } = visit;
  const { items, cursor } = await fromCursor(visit, ['activity'], (from) => inbox.actions(from));
  return (
    <Page title="Activity" section="Activity">
      <div class="heading">
        <h1>Activity</h1>
        <p class="muted">Who changed what, and why</p>
      </div>
      {items.some(({ state }) => state === 'running') && (
        <Notice tone="info" icon="play">
          An action has not finished. A replay, dismissal or erasure goes on from where it was, even
          if its process has ended. <a href={link('activity')}>Refresh</a>
        </Notice>
      )}
      {items.some(({ state }) => state === 'clearing') && <LeftoverNotice of="clearing" />}
      {items.length === 0 ? (
        <Empty
          title={query.get('cursor') ? 'There is nothing older' : 'Nothing has been changed yet'}
        >
          <p>Replays, dismissals, erasures, pauses and recoveries are listed here.</p>
        </Empty>
      ) : (
        <div class="card">
          <Table
            label="Actions"
            rows={items}
            columns={[
              { name: 'State', class: 'fit', cell: ({ state }) => <Badge status={state} /> },
              { name: 'Action', class: 'fit', cell: (action) => <Summary {...action} /> },
              { name: 'By', class: 'person', cell: ({ by }) => <Text of={by} /> },
              {
                name: 'Filter and reason',
                cell: (action) => (
                  <>
                    <Reach {...action} />
                    {action.reason && (
                      <span class="aside">
                        Reason: <Text of={action.reason} />
                      </span>
                    )}
                  </>
                ),
              },
              {
                name: 'Started',
                class: 'fit',
                cell: ({ startedAt }) => <Time at={startedAt} withAge />,
              },
            ]}
          />
        </div>
      )}
      <Paging page="activity" cursor={cursor} />
    </Page>
  );
}

const Summary: FC<InboxAction> = ({ kind, count, held, planned, resetOnce, state, updatedAt }) => (
  <>
    <span class="strong">
      {DID[kind]} {[...ACTION_KINDS, 'recover', 'add'].includes(kind) && plural(count, 'event')}
    </span>
    {kind === 'removeConsumer' && <span class="aside">which had {plural(count, 'event')}</span>}
    {planned !== undefined && <span class="aside">of {number(planned)} counted</span>}
    {held !== undefined && <span class="aside">and {number(held)} held</span>}
    {resetOnce && <span class="aside">with finished steps repeated</span>}
    {state === 'running' && <span class="aside">last progress {fromNow(updatedAt)}</span>}
  </>
);

const Reach: FC<InboxAction> = ({ filter: { ref, withheld, ...filter } }) => {
  const { link, access } = useVisit();
  if (ref)
    return (
      <a href={link(`events/${encodeURIComponent(ref)}`)}>
        One event{filter.consumer && `, for ${filter.consumer}`}
      </a>
    );
  return (
    <>
      <FilterChips filter={filter} />
      {access.tenant && !filter.tenant && <span class="aside">for all tenants</span>}
      {withheld && (
        <span class="aside">
          {withheld.map((name) => LABELS[name]).join(', ')}: not recorded, since it may name a
          person
        </span>
      )}
    </>
  );
};
