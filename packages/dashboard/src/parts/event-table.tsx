import type { InboxItem } from '@hookonce/core';
import type { FC } from 'hono/jsx';
import { fromNow } from '../lib/time.ts';
import { useVisit } from '../visit.ts';
import { StateBadge } from './badge.tsx';
import { Table } from './table.tsx';
import { Code, Text, Time } from './values.tsx';

export const EventTable: FC<{ items: InboxItem[] }> = ({ items }) => {
  const { link, access } = useVisit();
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
              {item.attempt > 0 && item.nextAttemptAt && (
                <span class="aside">next {fromNow(item.nextAttemptAt)}</span>
              )}
            </>
          ),
        },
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
        {
          name: 'Endpoint',
          cell: ({ namespace, tenant }) => (
            <>
              <Text of={namespace} />
              {tenant && !access.tenant && (
                <span class="aside clip">
                  tenant <Text of={tenant} />
                </span>
              )}
            </>
          ),
        },
        {
          name: 'Arrived',
          class: 'fit',
          cell: ({ receivedAt }) => <Time at={receivedAt} withAge />,
        },
      ]}
    />
  );
};
