import type { InboxPause } from '@hookonce/core';
import { fromNow } from '@hookonce/core/internal';
import type { Child, FC } from 'hono/jsx';
import { scopeOf } from '../data/pauses.ts';
import { useVisit } from '../visit.ts';
import { FilterChips } from './filter.tsx';
import { Table } from './table.tsx';
import { Prose, Text, Time } from './values.tsx';

interface PauseTableProps {
  pauses: InboxPause[];
  hasButtons?: boolean;
  /** A handler's pause names its consumer, even if there is no other. */
  hasConsumers?: boolean;
}

export const PauseTable: FC<PauseTableProps> = ({ hasConsumers = true, pauses, hasButtons }) => {
  const { link, access, inbox } = useVisit();
  const isWider = ({ tenant }: InboxPause): boolean => (access.tenant ?? tenant) !== tenant;

  function why(pause: InboxPause): Child {
    if (pause.isAutomatic) return <Prose of="It asked to wait, with `retryLater()`" />;
    if (pause.reason) return <Text of={pause.reason} />;
    return <span class="muted">{isWider(pause) ? 'Not shown to a tenant' : 'None given'}</span>;
  }

  return (
    <Table
      label="Pauses"
      rows={pauses}
      columns={[
        {
          name: 'Holds',
          cell: (pause) => (
            <>
              <a href={link('events', { ...scopeOf(pause), state: 'waiting' })}>
                <FilterChips
                  filter={scopeOf(hasConsumers ? pause : { ...pause, consumer: undefined })}
                />
              </a>
              {isWider(pause) && <span class="aside">for all tenants</span>}
            </>
          ),
        },
        {
          name: 'By',
          class: 'person',
          cell: ({ by, isAutomatic, since }) => (
            <>
              <Text of={isAutomatic ? 'A handler' : (by ?? 'The app')} />{' '}
              <time class="aside" datetime={since.toISOString()}>
                {fromNow(since)}
              </time>
            </>
          ),
        },
        { name: 'Reason', cell: why },
        {
          name: 'Until',
          class: 'fit',
          cell: ({ until }) => (until ? <Time at={until} withAge /> : 'Somebody resumes it'),
        },
        Boolean(hasButtons) &&
          pauses.some((pause) => inbox.mayResume(pause)) && {
            name: 'Action',
            class: 'fit',
            cell: (pause) =>
              inbox.mayResume(pause) && (
                <a class="button" href={link('resume', { ...scopeOf(pause) })}>
                  Resume…
                </a>
              ),
          },
      ]}
    />
  );
};
