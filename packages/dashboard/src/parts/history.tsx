import type { InboxAttempt, InboxChange, InboxRecord } from '@hookonce/core';
import { duration } from '@hookonce/core/internal';
import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import { ORIGINS, wasDelivered } from '../data/origins.ts';
import type { ActionKind } from '../data/scoped-inbox.ts';
import { visible } from '../lib/text.ts';
import { ACTION_ICONS } from './action-links.tsx';
import type { Tone } from './badge.tsx';
import { Icon, type IconName } from './icon.tsx';
import { Text, Time } from './values.tsx';

/** One entry of an `<ol class="timeline">`. */
export const Moment: FC<
  PropsWithChildren<{ icon: IconName; tone: Tone; title: Child; at: Date | string }>
> = ({ icon, tone, title, at, children }) => (
  <li>
    <span class={`dot ${tone}`}>
      <Icon name={icon} />
    </span>
    <div>
      <p class="moment">
        <span>{title}</span>
        <span class="muted">
          <Time at={at} />
        </span>
      </p>
      {children}
    </div>
  </li>
);

/** The changes to an event and these attempts, newest first. */
export const History: FC<{ record: InboxRecord; attempts: InboxAttempt[] }> = ({
  record,
  attempts,
}) => {
  const moments = [
    ...record.changes
      .filter((change) => !isEntry(change))
      .map((change) => ({ at: change.at, view: <Change {...change} /> })),
    ...attempts.map((attempt) => ({
      at: attempt.startedAt,
      view: <Attempt {...attempt} />,
    })),
  ].sort((a, b) => a.at.getTime() - b.at.getTime());
  return (
    <ol class="timeline" reversed>
      {moments.reverse().map(({ view }) => view)}
      <Moment icon="download" tone="plain" title={entryOf(record)} at={record.receivedAt} />
    </ol>
  );
};

const isEntry = ({ kind }: InboxChange): boolean => kind === 'recover' || kind === 'add';

function entryOf(record: InboxRecord): Child {
  const { origin, changes } = record;
  if (origin === 'rechecked') return 'Arrived and was held. It passed verification in a recheck';
  if (wasDelivered(record)) return 'Arrived, and passed verification';
  const by = changes.find(isEntry)?.by;
  return (
    <>
      {ORIGINS[origin]} by {by ? <Text of={by} /> : 'a call that gave no name'}
    </>
  );
}

/** One consumer's attempts, newest first. */
export const Attempts: FC<{ attempts: InboxAttempt[] }> = ({ attempts }) => (
  <ol class="timeline" reversed>
    {attempts.toReversed().map((attempt) => (
      <Attempt {...attempt} />
    ))}
  </ol>
);

export const DID: Record<InboxChange['kind'], string> = {
  replay: 'Replayed',
  dismiss: 'Dismissed',
  erase: 'Erased',
  pause: 'Paused',
  resume: 'Resumed',
  removeConsumer: 'Removed a consumer',
  recover: 'Recovered',
  add: 'Added',
};

const Change: FC<InboxChange> = ({ kind, by, at, reason, consumer }) => (
  <Moment
    icon={ACTION_ICONS[kind as ActionKind]}
    tone="info"
    at={at}
    title={
      <>
        {DID[kind]} {consumer && kind !== 'erase' && `for ${consumer} `}by <Text of={by} />
      </>
    }
  >
    {reason && (
      <p class="muted">
        Reason: <Text of={reason} />
      </p>
    )}
  </Moment>
);

function endingOf({ outcome }: InboxAttempt): [IconName, Tone, string] {
  if (outcome === undefined) return ['play', 'info', 'is running'];
  if (outcome === 'processed') return ['check', 'good', 'succeeded'];
  return outcome === 'ignored' ? ['dash', 'plain', 'found no handler'] : ['cross', 'bad', 'failed'];
}

const Attempt: FC<InboxAttempt> = (attempt) => {
  const { startedAt, endedAt, outcome } = attempt;
  const [icon, tone, ending] = endingOf(attempt);
  const [headline, ...rest] = attempt.error?.split('\n') ?? [];
  const title = (
    <>
      Attempt {attempt.attempt} {ending}
      <span class="muted">
        {endedAt && ` after ${duration(endedAt.getTime() - startedAt.getTime())}`}{' '}
        {tone === 'bad' && <code>{outcome}</code>}
      </span>
    </>
  );
  return (
    <Moment icon={icon} tone={tone} title={title} at={startedAt}>
      {headline && <pre class="error">{visible(headline)}</pre>}
      {rest.length > 0 && (
        <details>
          <summary>Stack trace</summary>
          <pre>{visible(rest.join('\n'))}</pre>
        </details>
      )}
    </Moment>
  );
};
