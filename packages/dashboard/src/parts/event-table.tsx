import type { InboxItem, InboxPause } from '@hookonce/core';
import { fromNow } from '@hookonce/core/internal';
import type { FC } from 'hono/jsx';
import { covers } from '../data/pauses.ts';
import { useVisit } from '../visit.ts';
import { isPutOff, StateBadge } from './badge.tsx';
import { Table } from './table.tsx';
import { Code, Text, Time } from './values.tsx';

interface EventTableProps {
  items: InboxItem[];
  pauses?: InboxPause[];
  /** Whether a row is one consumer's share of an event. */
  hasConsumers: boolean;
}

export const EventTable: FC<EventTableProps> = ({ items, pauses = [], hasConsumers }) => {
  const { link } = useVisit();
  const isPaused = (item: InboxItem): boolean =>
    item.state === 'waiting' &&
    pauses.some((pause) => covers(pause, { ...item, tenant: item.tenant ?? null }));
  return (
    <Table
      label="Events"
      rows={items}
      columns={[
        {
          name: 'State',
          class: 'fit',
          cell: (item) => (
            <>
              <StateBadge of={item} />
              {isPaused(item) && <span class="aside">paused</span>}
              {!isPaused(item) && item.nextAttemptAt && (item.attempt > 0 || isPutOff(item)) && (
                <span class="aside">next {fromNow(item.nextAttemptAt)}</span>
              )}
            </>
          ),
        },
        hasConsumers && { name: 'Consumer', cell: ({ consumer }) => consumer },
        {
          name: 'Event',
          cell: ({ ref, type, id }) => (
            <>
              <a class="strong" href={link(`events/${ref}`)}>
                <Text of={type.trim() || '(no type)'} />
              </a>
              <span class="aside clip">
                <Code of={id} />
              </span>
            </>
          ),
        },
        items.some(({ subject }) => subject) && {
          name: 'Document',
          cell: ({ ref, subject }) =>
            subject && (
              <a class="clip" href={link(`documents/${ref}`)}>
                <Code of={subject} />
              </a>
            ),
        },
        { name: 'Endpoint', class: 'name', cell: (item) => <Endpoint {...item} /> },
        {
          name: 'Arrived',
          class: 'fit',
          cell: ({ receivedAt, origin }) => (
            <>
              <Time at={receivedAt} />
              <span class="aside">
                {' '}
                {fromNow(receivedAt)}
                {origin !== 'delivered' && (
                  <>
                    , <span class="strong">{origin}</span>
                  </>
                )}
              </span>
            </>
          ),
        },
      ]}
    />
  );
};

export const Endpoint: FC<{ namespace: string; tenant?: string | undefined }> = ({
  namespace,
  tenant,
}) => (
  <>
    <Text of={namespace} />
    {tenant && !useVisit().access.tenant && (
      <span class="aside clip">
        tenant <Text of={tenant} />
      </span>
    )}
  </>
);
