import type { InboxItem } from '@hookonce/core';
import type { FC } from 'hono/jsx';
import type { Filter } from '../data/filter.ts';
import type { ActionKind } from '../data/scoped-inbox.ts';
import { plural, sentenceCase } from '../lib/text.ts';
import { useVisit } from '../visit.ts';
import { EventTable } from './event-table.tsx';
import { FilterChips } from './filter.tsx';
import { Card, Notice, Page } from './layout.tsx';
import { Prose } from './values.tsx';

interface ConfirmationProps {
  kind: ActionKind;
  /** The filter as the person chose it. */
  asked: Filter;
  /** The same, closed to later arrivals. */
  filter: Filter;
  count: number;
  sample: InboxItem[];
  /** Whether they have agreed already, to a lower count. */
  hasGrown: boolean;
}

const EFFECTS = {
  replay:
    'The handlers run again, after any new events. That goes for events that are done, too. Steps that finished inside `once` are skipped, but anything else that a handler does happens again.',
  erase:
    'The body, headers, document id and errors of each event are removed for good. If it came in a batch, so are the bytes of the whole batch. An event that has not run yet never will. A record stays, so that a retry cannot bring the event back.',
};

const LEFT_ALONE = {
  replay: 'Events that are running, erased or already due are left alone.',
  erase: 'Events that are already erased are left alone.',
};

/** The form sends no fields, so no body parser of the app can get in its way. */
export const Confirmation: FC<ConfirmationProps> = ({
  kind,
  asked,
  filter,
  count,
  sample,
  hasGrown,
}) => {
  const { link } = useVisit();
  const command = `${sentenceCase(kind)} ${plural(count, 'event')}`;
  const title = count === 0 ? `Nothing to ${kind}` : `${command}?`;
  const back = asked.ref ? link(`events/${encodeURIComponent(asked.ref)}`) : link('events', asked);
  return (
    <Page title={title} section="Events">
      <h1>{title}</h1>
      {hasGrown && (
        <Notice tone="warn" icon="warning">
          Nothing was changed, because more events match now than when you were asked. Check the new
          count.
        </Notice>
      )}
      <form class="card pad stack confirm" method="post" action={link(kind, { ...filter, count })}>
        {!asked.ref && <FilterChips filter={asked} />}
        <p>
          {count > 0 && <Prose of={EFFECTS[kind]} />} {LEFT_ALONE[kind]}
        </p>
        {count > 0 && kind === 'erase' && (
          <label class="inline">
            <input type="checkbox" required /> I understand that this cannot be undone.
          </label>
        )}
        <div class="buttons">
          {count > 0 && (
            <button type="submit" class={`button ${kind === 'erase' ? 'danger' : 'primary'}`}>
              {command}
            </button>
          )}
          <a class="button" href={back}>
            {count > 0 ? 'Cancel' : 'Go back'}
          </a>
        </div>
        {count > 0 && kind === 'replay' && (
          <details>
            <summary>Repeat finished steps too</summary>
            <p>
              <Prose of="Each `once` step then runs a second time. Do this only if what those steps wrote has been removed." />
            </p>
            <button
              type="submit"
              class="button"
              formaction={link(kind, { ...filter, count, resetOnce: 'true' })}
            >
              {command} and repeat the steps
            </button>
          </details>
        )}
      </form>
      {sample.length > 0 && (
        <Card title={asked.ref ? 'The event' : 'The newest events that the filter matches'}>
          <EventTable items={sample} />
        </Card>
      )}
    </Page>
  );
};
