import type { InboxItem } from '@hookonce/core';
import { plural } from '@hookonce/core/internal';
import type { FC, PropsWithChildren } from 'hono/jsx';
import { paramsOf } from '../data/action-address.ts';
import type { ActionKind, Leftover } from '../data/scoped-inbox.ts';
import { sentenceCase } from '../lib/text.ts';
import { useVisit } from '../visit.ts';
import { EventTable } from './event-table.tsx';
import { GetForm, HiddenFields, ReasonField } from './fields.tsx';
import { Card, Notice, Page } from './layout.tsx';
import { LeftoverNotice } from './leftover.tsx';
import { PlanChips, type PlanProps } from './outcome.tsx';
import { Prose, Text } from './values.tsx';

interface ConfirmationProps extends PlanProps {
  sample: InboxItem[];
  hasConsumers: boolean;
  /** What earlier erasures have left. */
  leftover: Leftover | undefined;
}

const EFFECTS = {
  replay:
    'The handlers run again, after any new events. Steps that finished inside `once` are skipped, but anything else that a handler does happens again.',
  dismiss:
    'The events are set aside: they do not run, and raise no problem. Until they are deleted with the finished events, they can be replayed.',
  erase:
    'The body, headers, document id and errors of each event are removed. If it came in a batch, so are the bytes of the whole batch. An event that has not run yet never will. A record stays, so that a retry cannot bring the event back.',
};

const LEFT_ALONE = {
  replay: 'Events that are running, erased or already due are left alone.',
  dismiss: 'Only waiting and failed events are dismissed.',
  erase: 'Events that are already erased are left alone.',
};

function whose(kind: ActionKind, consumer: string | undefined): string {
  if (kind === 'erase') return 'An event is erased for all its consumers.';
  return consumer
    ? `This is only for the consumer "${consumer}". The others are left alone.`
    : 'This is for all consumers, and an event counts once for each.';
}

/** The POST sends no fields, so no body parser of the app can get in its way. */
export const Confirmation: FC<ConfirmationProps> = ({
  address,
  plan,
  sample,
  hasConsumers,
  leftover,
}) => {
  const { link } = useVisit();
  const { filter, reason, except, after } = address;
  const { kind, planned: count, traces, held, losingSignature } = plan;
  const hasWork = count + traces + held > 0;
  const heldOnes = plural(held, 'held delivery', 'held deliveries');
  const others = traces > 0 ? `the text from ${plural(traces, 'place')}` : heldOnes;
  const what = count > 0 ? plural(count, 'event') : others;
  const command = `${sentenceCase(kind)} ${what}`;
  const idle = leftover ? 'An earlier erasure has not finished' : `Nothing to ${kind}`;
  const title = hasWork ? `${command}?` : idle;
  const back = filter.ref
    ? link(`events/${encodeURIComponent(filter.ref)}`)
    : link('events', filter);
  const params = paramsOf(address, plan.id);
  const mayHaveDone =
    count > sample.length
      ? plan.states.includes('done')
      : sample.some(({ state }) => state === 'done');
  const needsReason = kind === 'dismiss' && count > 0 && !reason;
  const Form: FC<PropsWithChildren> = ({ children }) =>
    needsReason ? (
      <GetForm class="card pad stack confirm" page={kind}>
        {children}
      </GetForm>
    ) : (
      <form
        class="card pad stack confirm"
        {...(hasWork && { method: 'post', action: link(kind, params) })}
      >
        {children}
      </form>
    );
  return (
    <Page title={title} section="Events">
      <h1>{title}</h1>
      {after === 'confirming' && (
        <Notice tone="warn" icon="warning">
          The database has not recorded your confirmation yet, but it still may. It is safe to
          confirm again: this runs only once.
        </Notice>
      )}
      <LeftoverNotice of={leftover} />
      <Form>
        <PlanChips {...{ address, plan }} />
        {except && <p>These came to match after the earlier count. Its events are left out.</p>}
        <p>
          {count > 0 && <Prose of={EFFECTS[kind]} />} {LEFT_ALONE[kind]}
          {kind === 'erase' && filter.text && ' The text must be there as a whole word or address.'}
        </p>
        {kind === 'replay' && mayHaveDone && (
          <p class="strong">Events that are already done run again too.</p>
        )}
        {traces > 0 && (
          <p class="strong">
            {count > 0 ? 'The text is also' : 'No event matches, but the text is'} in{' '}
            {plural(traces, 'batch body, error text or id', 'batch bodies, error texts or ids')}.{' '}
            {traces === 1 ? 'That goes' : 'Those go'}, also from events that stay.
          </p>
        )}
        {held > 0 && <p class="strong">It takes {heldOnes}, which no recheck can then let in.</p>}
        {losingSignature > 0 && (
          <p class="strong">
            {plural(losingSignature, 'other event loses its', 'other events lose their')} signature,
            because a batch's body goes. Each keeps its own payload, marked as unsigned.
          </p>
        )}
        {count > 0 && hasConsumers && <p class="strong">{whose(kind, plan.filter.consumer)}</p>}
        {needsReason && (
          <div class="fields">
            <HiddenFields of={params} />
            <ReasonField />
          </div>
        )}
        {count > 0 && reason && (
          <p>
            <span class="muted">Reason:</span> <Text of={reason} />
          </p>
        )}
        {hasWork && kind === 'erase' && (
          <label class="inline">
            <input type="checkbox" required /> I understand that this cannot be undone.
          </label>
        )}
        <div class="buttons">
          {hasWork && (
            <button type="submit" class={`button ${kind === 'erase' ? 'danger' : 'primary'}`}>
              {needsReason ? 'Continue' : command}
            </button>
          )}
          <a class="button" href={back}>
            {hasWork ? 'Cancel' : 'Go back'}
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
              formaction={link(kind, { ...params, resetOnce: 'true' })}
            >
              {command} and repeat the steps
            </button>
          </details>
        )}
      </Form>
      {sample.length > 0 && (
        <Card title={filter.ref ? 'The event' : 'The newest of these events'}>
          <EventTable items={sample} hasConsumers={hasConsumers && kind !== 'erase'} />
        </Card>
      )}
    </Page>
  );
};
