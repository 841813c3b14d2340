import type { ConsumerRecord, InboxRecord } from '@hookonce/core';
import { fromNow, isFromBatch, plural } from '@hookonce/core/internal';
import type { Child, FC } from 'hono/jsx';
import { hasSeveral, statesOf } from '../data/consumers.ts';
import { ORIGINS, wasDelivered } from '../data/origins.ts';
import { pausesHolding } from '../data/pauses.ts';
import { PREVIEW_BYTES, payloadOf } from '../data/payload.ts';
import { size } from '../lib/text.ts';
import { ActionLinks } from '../parts/action-links.tsx';
import { isPutOff, LOOKS, StateBadge, StateBadges } from '../parts/badge.tsx';
import { Content } from '../parts/content.tsx';
import { Attempts, History } from '../parts/history.tsx';
import { Icon } from '../parts/icon.tsx';
import { Card, Notice, Page } from '../parts/layout.tsx';
import { LeftoverNotice } from '../parts/leftover.tsx';
import { PauseTable } from '../parts/pause-table.tsx';
import { Code, Facts, Text, Time } from '../parts/values.tsx';
import { type Reply, useVisit, type Visit } from '../visit.ts';

export async function eventPage({ inbox, link }: Visit, ref: string): Promise<Reply> {
  const record = await inbox.event(ref, PREVIEW_BYTES);
  const { event, state } = record;
  const [icon, tone] = LOOKS[state];
  const pauses = await pausesHolding(inbox, record);
  const leftover = state === 'erased' ? await inbox.leftover() : undefined;
  const batch = isFromBatch(event) && (await inbox.optional((quickly) => quickly.delivery(ref)));
  const payload = await payloadOf(inbox, record);
  const isShared = hasSeveral(record);
  const isPaused = (consumer: string | undefined): boolean =>
    pauses.some((pause) => (pause.consumer ?? consumer) === consumer);
  return (
    <Page title={`Event ${event.type.slice(0, 80)}`} section="Events">
      <div class="heading">
        <div class="title">
          <h1>
            <Text of={event.type.trim() || '(no type)'} />
          </h1>
          <StateBadges of={record} />
        </div>
        <div class="buttons">
          {state !== 'erased' && record.mayDownloadEvidence && (
            <a class="button" href={link(`events/${record.ref}/evidence`)}>
              <Icon name="download" />
              {record.isSigned ? 'Download evidence' : 'Download unsigned record'}
            </a>
          )}
          {state !== 'erased' && (
            <ActionLinks filter={{ ref: record.ref }} states={statesOf(record)} />
          )}
        </div>
      </div>
      {(isShared ? state === 'erased' : state !== 'done') && (
        <Notice tone={tone} icon={icon}>
          {explain(record, isPaused(record.consumer))} <SameError record={record} />{' '}
          {['waiting', 'running'].includes(state) && (
            <a href={link(`events/${record.ref}`)}>Refresh</a>
          )}
        </Notice>
      )}
      <LeftoverNotice of={leftover} />
      {state !== 'erased' && !record.isSigned && (
        <Notice tone="warn" icon="warning">
          {wasDelivered(record)
            ? 'Unsigned: it passed verification in a batch whose body is no longer kept. Its own payload is left, which does not prove who sent it.'
            : `Unsigned: it was ${record.origin}, not delivered. Its payload does not prove who sent it.`}
        </Notice>
      )}
      {batch && batch.otherEvents !== undefined && (
        <Notice tone="info" icon="warning">
          It came in a batch. Its bytes and its evidence also hold{' '}
          {plural(batch.otherEvents, 'other event')}, which may be about other people.
        </Notice>
      )}
      {event.isPayloadSigned === false && (
        <Notice tone="warn" icon="warning">
          This provider does not sign its payloads. Confirm what it says with the provider.
        </Notice>
      )}
      {pauses.length > 0 && (
        <Card title="Held by a pause">
          <PauseTable pauses={pauses} hasConsumers={isShared} hasButtons />
        </Card>
      )}
      <div class="columns">
        <Details record={record} />
        <div class="stack">
          {isShared &&
            Object.entries(record.consumers).map(([name, own]) => (
              <Consumer {...{ record, name, own }} isPaused={isPaused(name)} />
            ))}
          <Card title="History">
            <History record={record} attempts={isShared ? [] : record.attempts} />
          </Card>
          {state !== 'erased' && <Content record={record} payload={payload} />}
        </div>
      </div>
    </Page>
  );
}

const SameError: FC<{ record: InboxRecord }> = ({ record: { namespace, cause } }) =>
  cause ? (
    <a href={useVisit().link('events', { namespace, cause })}>See all events with this error</a>
  ) : null;

interface ConsumerProps {
  record: InboxRecord;
  name: string;
  own: ConsumerRecord;
  isPaused: boolean;
}

const Consumer: FC<ConsumerProps> = ({ record: { ref }, name, own, isPaused }) => {
  const { state, attempts } = own;
  const buttons = state !== 'erased' && (
    <div class="buttons">
      <ActionLinks
        filter={{ ref, consumer: name }}
        states={[state]}
        kinds={['replay', 'dismiss']}
      />
    </div>
  );
  return (
    <Card
      title={
        <span class="title">
          Consumer {name} <StateBadge of={own} />
        </span>
      }
      tools={buttons}
    >
      {state !== 'done' && state !== 'erased' && <p class="pad">{explain(own, isPaused)}</p>}
      {attempts.length > 0 && <Attempts attempts={attempts} />}
    </Card>
  );
};

function explain(own: ConsumerRecord, isPaused: boolean): Child {
  const { state, attempt, nextAttemptAt } = own;
  if (state === 'waiting' && isPaused)
    return 'A pause holds it. It uses no attempts, and runs after the pause ends.';
  if (nextAttemptAt && attempt === 0 && isPutOff(own)) {
    return (
      <>
        Its handler put it off until <Time at={nextAttemptAt} /> ({fromNow(nextAttemptAt)}).
      </>
    );
  }
  if (nextAttemptAt && attempt > 0) {
    return (
      <>
        Attempt {attempt} failed. The next retry is due at <Time at={nextAttemptAt} /> (
        {fromNow(nextAttemptAt)}).
      </>
    );
  }
  return {
    waiting: 'It is in the queue, and runs when a worker is free.',
    dismissed: 'Somebody set it aside. It runs only if it is replayed.',
    running:
      'A worker has taken it. If that worker has died, another takes over when its lease ends.',
    failed: 'It failed, and no retry is left. Fix the cause of the error, and then replay it.',
    ignored:
      'No worker had a handler for this type of event. If one should, add it, and then replay the event.',
    erased: 'Its content has been erased. This record stays, so that a retry cannot bring it back.',
    done: undefined,
  }[state];
}

const Details: FC<{ record: InboxRecord }> = ({ record }) => {
  const { link } = useVisit();
  const { event, ref, namespace, origin, receivedAt, url, secretMark, bytes } = record;
  const { id, subject, tenant, provider, occurredAt, sequence, key } = event;
  const linked = (text: string, href: string) => (
    <a href={href}>
      <Text of={text} />
    </a>
  );
  return (
    <Card title="Details">
      <Facts
        rows={[
          ['Event id', id && <Code of={id} />],
          ['Document', subject && <code>{linked(subject, link(`documents/${ref}`))}</code>],
          ['Endpoint', linked(namespace, link('events', { namespace }))],
          ['Tenant', tenant && linked(tenant, link('events', { tenant }))],
          ['Provider', <Text of={provider} />],
          ['Origin', ORIGINS[origin]],
          ['Happened', occurredAt && <Time at={occurredAt} />],
          ['Arrived', <Time at={receivedAt} withAge />],
          ['Sequence', sequence?.toString()],
          ['Size', bytes > 0 && size(bytes)],
          ['URL', url && <Code of={url} />],
          ['Secret mark', secretMark && <Code of={secretMark} />],
          ['Key', key && <Code of={key} />],
        ]}
      />
    </Card>
  );
};
