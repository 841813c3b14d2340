import { quote, STATES } from '@hookonce/core/internal';
import type { FC } from 'hono/jsx';
import { consumersIn, oncePerEvent } from '../data/consumers.ts';
import { fromCursor } from '../data/cursor.ts';
import {
  type Filter,
  isReversed,
  REVERSED,
  readFilter,
  readOne,
  unknownName,
  without,
} from '../data/filter.ts';
import { latestError } from '../data/latest-error.ts';
import type { ScopedInbox } from '../data/scoped-inbox.ts';
import { withoutStraySpaces } from '../data/spaces.ts';
import { visible } from '../lib/text.ts';
import { ActionLinks } from '../parts/action-links.tsx';
import { EventTable } from '../parts/event-table.tsx';
import { FilterChips, FilterForm, StateLinks } from '../parts/filter.tsx';
import { Empty, Notice, Page } from '../parts/layout.tsx';
import { Paging } from '../parts/paging.tsx';
import { Time } from '../parts/values.tsx';
import { type Reply, useVisit, type Visit } from '../visit.ts';
import { seeOther } from './redirect.ts';

const PAGE_SIZE = 50;

export async function eventsPage(visit: Visit): Promise<Reply> {
  const { inbox, query, zone, link } = visit;
  const given = readFilter(query, zone);
  const filter = await withoutStraySpaces(inbox, given);
  // The URL is tidied, as after the form was sent, so that it reads well when it is shared.
  if (query.has('q') || filter !== given) {
    const searched = await toSearch(inbox, readOne(query, 'q')?.trim());
    const { id, key, ref, subject, text, ...rest } = filter;
    return seeOther(link('events', searched ? { ...rest, ...searched } : filter));
  }

  const { items, cursor, searchedTo } = await fromCursor(visit, ['events', filter], (cursor) =>
    inbox.list({ ...filter, limit: PAGE_SIZE, cursor }),
  );
  const [stats, counts] = await Promise.all([
    inbox.optional((quickly) => quickly.stats()),
    // To count a text's matches, every body would have to be read.
    filter.text ? undefined : inbox.optional((quickly) => quickly.count(without(filter, 'state'))),
  ]);
  const error = await inbox.optional((quickly) => latestError(quickly, filter));
  const pauses = items.some(({ state }) => state === 'waiting') ? await inbox.pauses() : [];
  const consumers = consumersIn(stats, filter.namespace);
  const hasConsumers =
    consumers.length > 0 || (!stats && oncePerEvent(items).length < items.length);
  const unknown = unknownName(query, ['cursor']);
  const isFiltered = Object.keys(filter).length > 0;
  const pausedAt = items.length < PAGE_SIZE ? searchedTo : undefined;

  return (
    <Page title="Events" section="Events">
      <div class="heading">
        <h1>Events</h1>
        <div class="buttons">
          {isFiltered && items.length > 0 && (
            <ActionLinks
              filter={filter}
              states={(filter.state ?? STATES).filter((state) => counts?.[state] !== 0)}
              what="these"
            />
          )}
        </div>
      </div>
      {unknown !== undefined && (
        <Notice tone="warn" icon="warning">
          {quote(unknown)} in the address is not a filter, so it has no effect.
        </Notice>
      )}
      <FilterForm filter={filter} namespaces={Object.keys(stats ?? {})} consumers={consumers} />
      <FilterChips filter={filter} isEditable />
      <StateLinks look="tabs" filter={filter} counts={counts} />
      {error && <pre class="error clip">{visible(error)}</pre>}
      {hasConsumers && !filter.consumer && items.length > 0 && (
        <p class="muted">An event is listed and counted once for each of its consumers.</p>
      )}
      {!counts && !filter.text && <p class="muted">The counts took too long to load.</p>}
      {items.length > 0 && (
        <div class="card">
          <EventTable {...{ items, pauses, hasConsumers }} />
        </div>
      )}
      {pausedAt && (
        <Notice tone="info" icon="clock">
          Searched back to <Time at={pausedAt} />, and found {items.length || 'none'} here. A text
          search reads the bodies, so it goes a part at a time.
        </Notice>
      )}
      {items.length === 0 && !pausedAt && <NoEvents filter={filter} />}
      <Paging
        page="events"
        params={filter}
        cursor={cursor}
        label={pausedAt && 'Search further back'}
      />
    </Page>
  );
}

const NoEvents: FC<{ filter: Filter }> = ({ filter }) => {
  const { link, query } = useVisit();
  if (isReversed(filter)) {
    return (
      <Empty title="No event can match">
        <p>{REVERSED}</p>
        <a
          class="button"
          href={link('events', { ...filter, since: filter.until, until: filter.since })}
        >
          Swap the two times
        </a>
      </Empty>
    );
  }
  if (query.get('cursor')) {
    return (
      <Empty title="There are no older events to show">
        <p>This is the end of the list. Any matches are on the pages before this one.</p>
      </Empty>
    );
  }
  if (Object.keys(filter).length === 0) return <Empty title="No events yet" />;
  return (
    <Empty title="No event matches">
      {(filter.tenant || filter.type) && (
        <p>A tenant or a type must match whole, in the same letter case.</p>
      )}
      <a class="button" href={link('events')}>
        Clear the filters
      </a>
    </Empty>
  );
};

/** People paste an id without knowing what it is the id of. */
async function toSearch(
  inbox: ScopedInbox,
  words: string | undefined,
): Promise<Filter | undefined> {
  if (!words) return undefined;
  for (const name of ['subject', 'id', 'key']) {
    const { items } = await inbox.list({ [name]: words, limit: 1 });
    if (items.length > 0) return { [name]: words };
  }
  return { text: words };
}
