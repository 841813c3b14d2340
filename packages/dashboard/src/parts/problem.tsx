import type { ProblemKind } from '@hookonce/core';
import { fromNow } from '@hookonce/core/internal';
import type { FC } from 'hono/jsx';
import { scopeOf } from '../data/pauses.ts';
import type { ProblemCard } from '../data/problem-cards.ts';
import type { ActionKind } from '../data/scoped-inbox.ts';
import { sentenceCase, visible } from '../lib/text.ts';
import { useVisit } from '../visit.ts';
import { Notice } from './layout.tsx';
import { Prose, Text } from './values.tsx';

const ACTIONS: Partial<Record<ProblemKind, ActionKind[]>> = {
  failed: ['replay', 'dismiss'],
  retrying: ['replay', 'dismiss'],
  ignored: ['replay'],
};

/** The detail of these says how old they are. */
const DATED: ProblemKind[] = ['no_worker', 'backlog', 'forgotten_pause', 'quiet'];

export const Problem: FC<ProblemCard> = (card) => {
  const { isUrgent, title, namespace, consumer, tenant, since, detail, error, advice } = card;
  const isOwn = useVisit().access.tenant !== undefined;
  const where = [
    namespace,
    consumer && `consumer ${consumer}`,
    tenant && !isOwn && `tenant ${tenant}`,
  ];
  return (
    <Notice tone={isUrgent ? 'bad' : 'warn'} icon={isUrgent ? 'stop' : 'warning'}>
      <div class="problem">
        <div>
          <h2>
            {title}{' '}
            <span class="muted">
              <Text of={where.filter(Boolean).join(', ')} />
              {!DATED.includes(card.kind) && (
                <time datetime={since.toISOString()}> · began {fromNow(since)}</time>
              )}
            </span>
          </h2>
          <p>
            <Prose of={detail} />
          </p>
          {error && <pre class="error clip">{visible(error)}</pre>}
          <p class="muted">
            <span class="strong">What to do:</span> <Prose of={advice} />
          </p>
        </div>
        <Buttons {...card} />
      </div>
    </Notice>
  );
};

const Buttons: FC<ProblemCard> = ({ kind, filter, pause }) => {
  const { link, access, inbox } = useVisit();
  if (!filter) return null;
  const actions = (access.role === 'operator' && ACTIONS[kind]) || [];
  return (
    <div class="buttons">
      <a class="button" href={link('events', filter)}>
        See events
      </a>
      {actions.map((action) => (
        <a class="button" href={link(action, filter)}>
          {sentenceCase(action)}…
        </a>
      ))}
      {pause && inbox.mayResume(pause) && (
        <a class="button" href={link('resume', { ...scopeOf(pause) })}>
          Resume…
        </a>
      )}
    </div>
  );
};

export const NoProblem: FC = () => (
  <Notice tone="good" icon="check">
    <h2>Nothing needs attention</h2>
  </Notice>
);
