// The controls that show and change a filter.
import type { StateCounts } from '@hookonce/core';
import { STATES } from '@hookonce/core/internal';
import type { FC } from 'hono/jsx';
import { totalOf } from '../data/counts.ts';
import { FILTER_NAMES, type Filter, without } from '../data/filter.ts';
import { number, sentenceCase } from '../lib/text.ts';
import { useVisit } from '../visit.ts';
import { LOOKS } from './badge.tsx';
import { Choice, GetForm, HiddenFields, TenantField, TextField, TimeField } from './fields.tsx';
import { Icon } from './icon.tsx';
import { Text, Time } from './values.tsx';

export const LABELS: Record<keyof Filter, string> = {
  state: 'State',
  namespace: 'Endpoint',
  consumer: 'Consumer',
  tenant: 'Tenant',
  type: 'Type',
  cause: 'Cause',
  subject: 'Document',
  id: 'Event id',
  key: 'Key',
  ref: 'Event',
  text: 'Contains',
  since: 'From',
  until: 'Before',
};

/** What a filter asks for. With `isEditable`, each part has a link that removes it. */
export const FilterChips: FC<{ filter: Filter; isEditable?: boolean }> = ({
  filter,
  isEditable,
}) => {
  const { link } = useVisit();
  const chip = (name: keyof Filter, value: string) => (
    <li class="chip">
      <span>
        {filter[name] === null ? (
          'No tenant'
        ) : (
          <>
            <span class="muted">{LABELS[name]}</span>{' '}
            {name === 'since' || name === 'until' ? (
              <Time at={value} />
            ) : (
              <Text of={value === value.trim() ? value : `"${value}"`} />
            )}
          </>
        )}
      </span>
      {isEditable && (
        <a
          href={link('events', without(filter, name))}
          aria-label={`Remove the filter: ${LABELS[name]}`}
        >
          <Icon name="cross" />
        </a>
      )}
    </li>
  );
  const names = FILTER_NAMES.filter((name) => filter[name] !== undefined);
  if (names.length === 0) return null;
  return (
    <ul class="chips">{names.map((name) => chip(name, [filter[name]].flat().join(' or ')))}</ul>
  );
};

/** The counts by state, each a link to its events. They work as links even without the counts. */
export const StateLinks: FC<{
  filter: Filter;
  counts: StateCounts | undefined;
  look: 'tiles' | 'tabs';
}> = ({ filter, counts, look }) => {
  const { link } = useVisit();
  const isChosen = (state?: string) =>
    look === 'tabs' && filter.state?.join() === state ? 'true' : undefined;
  const states = STATES.filter(
    (state) => look === 'tabs' || state !== 'dismissed' || counts?.dismissed,
  );
  return (
    <nav class={look} aria-label="Events by state">
      {look === 'tabs' && (
        <a href={link('events', without(filter, 'state'))} aria-current={isChosen()}>
          <span>All</span> {counts && <b>{number(totalOf(counts))}</b>}
        </a>
      )}
      {states.map((state) => (
        <a
          href={link('events', { ...filter, state })}
          aria-current={isChosen(state)}
          class={LOOKS[state][1]}
        >
          <span>
            <Icon name={LOOKS[state][0]} />
            {sentenceCase(state)}
          </span>{' '}
          {counts && <b>{number(counts[state])}</b>}
        </a>
      ))}
    </nav>
  );
};

export const FilterForm: FC<{ filter: Filter; namespaces: string[]; consumers: string[] }> = ({
  filter,
  namespaces,
  consumers,
}) => {
  const { access } = useVisit();
  const { state, subject, id, key, ref, text, ...inFields } = filter;
  return (
    <search>
      <GetForm class="card filters" page="events">
        <HiddenFields of={{ state: state?.join(), subject, id, key, ref, text }} />
        <div class="search">
          <input
            type="search"
            name="q"
            aria-label="Search"
            placeholder="Event id, document id or text in the body"
            spellcheck={false}
          />
          <button type="submit" class="button primary">
            Search
          </button>
        </div>
        <details open={Object.keys(inFields).length > 0}>
          <summary>
            Filter by endpoint, {consumers.length > 0 && 'consumer, '}
            {!access.tenant && 'tenant, '}type or time
          </summary>
          <div class="fields">
            <Choice
              name="namespace"
              label={LABELS.namespace}
              value={filter.namespace}
              among={namespaces}
              none="Any"
            />
            <Choice
              name="consumer"
              label={LABELS.consumer}
              value={filter.consumer}
              among={consumers}
              none="Any"
            />
            <TenantField value={filter.tenant} />
            <TextField name="type" label={LABELS.type} value={filter.type} />
            {filter.cause && <TextField name="cause" label={LABELS.cause} value={filter.cause} />}
            <TimeField name="since" label={LABELS.since} value={filter.since} />
            <TimeField name="until" label={LABELS.until} value={filter.until} />
            <button type="submit" class="button">
              Apply
            </button>
          </div>
        </details>
      </GetForm>
    </search>
  );
};
