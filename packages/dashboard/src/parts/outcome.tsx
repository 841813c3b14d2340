// The pages of a plan before and after its question.

import type { Plan } from '@hookonce/core/internal';
import { fromNow, plural } from '@hookonce/core/internal';
import type { FC, PropsWithChildren } from 'hono/jsx';
import { type ActionAddress, paramsOf } from '../data/action-address.ts';
import type { Filter } from '../data/filter.ts';
import { number, sentenceCase } from '../lib/text.ts';
import { useVisit } from '../visit.ts';
import { FilterChips } from './filter.tsx';
import { DID } from './history.tsx';
import { Notice, Page } from './layout.tsx';
import { LeftoverNotice } from './leftover.tsx';

// A count saves its progress twice a second.
const STALLED_AFTER_MS = 30_000;

export const NOUNS = { replay: 'replay', dismiss: 'dismissal', erase: 'erasure' } as const;

export interface PlanProps {
  address: ActionAddress;
  plan: Plan;
}

/** The plan's own filter. What it does not record comes from the address. */
export const PlanChips: FC<PlanProps> = ({ address, plan }) => {
  const { withheld = [], ref: _, ...recorded } = plan.filter;
  const filter: Filter = recorded;
  for (const name of withheld) filter[name] = address.filter[name] ?? '(not recorded)';
  return <FilterChips filter={filter} />;
};

const Frame: FC<PropsWithChildren<{ title: string; isLive?: boolean }>> = (props) => (
  <Page title={props.title} section="Events" isLive={props.isLive === true}>
    <h1>{props.title}</h1>
    {props.children}
  </Page>
);

export const Counting: FC<PlanProps> = ({ address, plan }) => {
  const { link } = useVisit();
  const isLive = Date.now() - plan.updatedAt.getTime() < STALLED_AFTER_MS;
  return (
    <Frame title={isLive ? 'Counting the events' : 'The count has stopped'} isLive={isLive}>
      <div class="card pad stack confirm">
        <PlanChips {...{ address, plan }} />
        <p>
          {plural(plan.planned, 'event')} so far.{' '}
          {isLive
            ? 'This page follows the count, and then asks you. Counting changes nothing.'
            : `Its last progress was ${fromNow(plan.updatedAt)}. Its process may have ended.`}
        </p>
        <div class="buttons">
          {!isLive && (
            <a class="button primary" href={link(plan.kind, paramsOf(address))}>
              Count again
            </a>
          )}
          <a class="button" href={link('events', address.filter)}>
            Go back
          </a>
        </div>
      </div>
    </Frame>
  );
};

export const Progress: FC<PlanProps> = ({ address, plan }) => {
  const { link } = useVisit();
  const { kind, state, count, planned, updatedAt } = plan;
  const isRepeated = address.after === 'repeating';
  const isLive = state === 'running' && !isRepeated;
  const title = isRepeated
    ? 'The same replay has not finished'
    : `The ${NOUNS[kind]} ${isLive ? 'is under way' : 'has stopped'}`;
  return (
    <Frame title={title} isLive={isLive}>
      <form
        class="card pad stack confirm"
        method="post"
        action={link(kind, paramsOf(address, plan.id))}
      >
        <PlanChips {...{ address, plan }} />
        <p class="strong">
          {DID[kind]} {number(count)} of {plural(planned, 'event')} so far.
        </p>
        <progress value={count} max={Math.max(planned, 1)} aria-label="Progress" />
        <p>
          Its last progress was {fromNow(updatedAt)}.{' '}
          {isLive
            ? 'You can leave this page. If its process ends, it goes on from where it was.'
            : 'It can go on from where it was, so that no event is changed twice.'}
        </p>
        <div class="buttons">
          {!isLive && (
            <button type="submit" class="button primary">
              Go on
            </button>
          )}
          <a class="button" href={link('activity')}>
            See the activity
          </a>
        </div>
      </form>
    </Frame>
  );
};

function whatCameLater({ planned, traces, held }: Plan): string {
  if (planned > 0)
    return `${plural(planned, 'more event has', 'more events have')} come to match since the count, and ${planned === 1 ? 'was' : 'were'} left alone.`;
  if (traces > 0) return 'The text has turned up in other places since the count.';
  return `${plural(held, 'more held delivery has', 'more held deliveries have')} come to match since the count.`;
}

/** `later` is a plan of what has come to match since, or nothing if that could not be counted. */
export const Result: FC<PlanProps & { later: Plan | 'not asked' | undefined }> = ({
  address,
  plan,
  later,
}) => {
  const { link } = useVisit();
  const { kind, state, count, planned, traces, held } = plan;
  const isClearing = state === 'clearing';
  const rest = { ...paramsOf(address), except: plan.id };
  return (
    <Frame
      title={isClearing ? 'The erasure has not finished' : `${DID[kind]} ${plural(count, 'event')}`}
    >
      {isClearing && <LeftoverNotice of="clearing" />}
      {typeof later === 'object' && later.planned + later.traces + later.held > 0 && (
        <Notice tone="info" icon="clock">
          {whatCameLater(later)} <a href={link(kind, { ...rest, plan: later.id })}>Review</a>
        </Notice>
      )}
      <div class="card pad stack confirm">
        <PlanChips {...{ address, plan }} />
        <p>
          {sentenceCase(NOUNS[kind])} of {plural(planned, 'event')}: {number(count)} changed
          {count < planned &&
            `, and ${number(planned - count)} left alone that had changed since the count`}
          .{' '}
          {traces > 0 &&
            `The text was also erased from ${plural(traces, 'batch body, error text or id', 'batch bodies, error texts or ids')}.`}
          {held > 0 && ` It took ${plural(held, 'held delivery', 'held deliveries')}.`}
          {kind === 'replay' && count > 0 && 'Their handlers run when a worker takes them.'}
        </p>
        {later === undefined && (
          <p>
            It is not known whether more events have come to match since the count.{' '}
            <a href={link(kind, rest)}>Count them</a>
          </p>
        )}
        <div class="buttons">
          {isClearing && (
            <a class="button primary" href={link(kind, paramsOf(address, plan.id))}>
              Refresh
            </a>
          )}
          <a class="button" href={link('')}>
            Go to the overview
          </a>
          <a class="button" href={link('activity')}>
            See the activity
          </a>
        </div>
      </div>
    </Frame>
  );
};

/** The same for another tenant's plan, so that nobody can tell that it exists. */
export const Expired: FC<{ address: ActionAddress }> = ({ address: { kind, filter } }) => {
  const { link } = useVisit();
  return (
    <Frame title="This confirmation has expired">
      <div class="card pad stack confirm">
        <p>
          A confirmation is kept for a day. This request changed nothing. If the {NOUNS[kind]} was
          confirmed earlier, Activity lists it.
        </p>
        <div class="buttons">
          <a class="button primary" href={link(kind, filter)}>
            Count again
          </a>
          <a class="button" href={link('activity')}>
            See the activity
          </a>
        </div>
      </div>
    </Frame>
  );
};
