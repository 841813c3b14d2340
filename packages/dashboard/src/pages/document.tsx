import { plural } from '@hookonce/core/internal';
import type { DocumentState, EsignType, SignerState } from '@hookonce/providers/esign';
import type { FC } from 'hono/jsx';
import { statesOf } from '../data/consumers.ts';
import { type DocumentStory, MAX_EVENTS, type Step, storyOf } from '../data/document.ts';
import { byName, inState, nameOf } from '../data/signers.ts';
import { sentenceCase } from '../lib/text.ts';
import { ActionLinks } from '../parts/action-links.tsx';
import { Badge, LOOKS, StateBadges } from '../parts/badge.tsx';
import { Moment } from '../parts/history.tsx';
import { Card, Notice, Page } from '../parts/layout.tsx';
import { Code, Facts, Text, Time } from '../parts/values.tsx';
import { type Reply, useVisit, type Visit } from '../visit.ts';

const SIGNER_DID: Partial<Record<EsignType, string>> = {
  'signer.sent': 'was invited',
  'signer.bounced': 'could not be reached',
};

const MAX_GAPS = 10;

export async function documentPage(visit: Visit, ref: string): Promise<Reply> {
  const story = await storyOf(visit, ref);
  const { subject, namespace, tenant, steps, isOrderKnown, state } = story;
  const filter = { namespace, subject, tenant: tenant ?? null };
  return (
    <Page title="Document" section={state ? 'Documents' : 'Events'}>
      <div class="heading">
        <div class="title">
          <h1>
            Document <Text of={subject} />
          </h1>
          {state && <Badge status={state.status} />}
        </div>
        <div class="buttons">
          <ActionLinks
            filter={filter}
            what="events"
            states={steps.flatMap(({ record }) => statesOf(record))}
          />
        </div>
      </div>
      <Doubts {...story} />
      <div class="columns">
        <div class="stack">
          {state && <Signers state={state} steps={steps} />}
          <Card title="Details">
            <Facts
              rows={[
                ['Endpoint', <Text of={namespace} />],
                ['Tenant', tenant && <Text of={tenant} />],
                ['Deleted', state?.isDeleted && 'Yes, at the provider'],
                ['Events', <a href={visit.link('events', filter)}>See them as a list</a>],
              ]}
            />
          </Card>
        </div>
        <Card
          title="Timeline"
          tools={
            <span class="muted">
              {isOrderKnown ? 'In the order that they happened' : 'The order is not known'}
            </span>
          }
        >
          {!isOrderKnown && (
            <p class="pad muted">
              The provider does not say which of some events came first. Those are in the order of
              their arrival.
            </p>
          )}
          <ol class="timeline">
            {steps.map((step) => (
              <StepMoment {...step} state={state} />
            ))}
          </ol>
        </Card>
      </div>
    </Page>
  );
}

/** Why the page, or the app, may not have the whole story. */
const Doubts: FC<DocumentStory> = ({ steps, gaps, hasOlder, state }) => {
  const unread = steps.filter(({ isUnread }) => isUnread).length;
  const failed = steps.filter(({ record }) => statesOf(record).includes('failed')).length;
  const erased = steps.filter(({ record }) => record.state === 'erased').length;
  return (
    <>
      {failed > 0 && (
        <Notice tone="bad" icon="stop">
          {plural(failed, 'event has', 'events have')} failed, so the app may not know all that is
          shown here.
        </Notice>
      )}
      {state?.isPayloadSigned === false && (
        <Notice tone="warn" icon="warning">
          This status comes from payloads that were not signed. Confirm it with the provider.
        </Notice>
      )}
      {hasOlder && (
        <Notice tone="warn" icon="warning">
          Only the newest {MAX_EVENTS} events were read, so this page may be missing something.
        </Notice>
      )}
      {unread > 0 && (
        <Notice tone="warn" icon="warning">
          {plural(unread, 'payload is', 'payloads are')} too large to read here. Only the event's
          type was used, so the status and signers may be missing something.
        </Notice>
      )}
      {gaps.length > 0 && (
        <Notice tone="warn" icon="warning">
          Events may be missing. The provider numbers them, and these numbers are not here:{' '}
          {gaps.slice(0, MAX_GAPS).join(', ')}
          {gaps.length > MAX_GAPS && ' and more'}. They were lost, or have types that this endpoint
          does not get.
        </Notice>
      )}
      {erased > 0 && (
        <Notice tone="warn" icon="warning">
          {plural(erased, 'event was', 'events were')} erased. Only the type is left, so the status
          and signers may be missing something.
        </Notice>
      )}
    </>
  );
};

function signingOf(signer: SignerState, state: DocumentState, steps: Step[]): Step | undefined {
  return steps.find(({ meanings }) =>
    meanings.some(
      (each) =>
        each.type === 'signer.signed' && each.signer && inState(each.signer, state) === signer,
    ),
  );
}

const SignedAt: FC<{ step: Step | undefined }> = ({ step }) => {
  if (!step) return null;
  const { event, receivedAt } = step.record;
  return (
    <span class="aside">
      {!event.occurredAt && 'By '}
      <Time at={event.occurredAt ?? receivedAt} />
    </span>
  );
};

const Signers: FC<{ state: DocumentState; steps: Step[] }> = ({ state, steps }) => (
  <Card title="Signers">
    {state.signers.length === 0 && <p class="pad muted">No event has named a signer.</p>}
    <ul class="signers">
      {byName(state.signers).map((signer) => (
        <li>
          <div>
            <Text of={nameOf(signer)} />
            {signer.name && signer.email && (
              <span class="aside">
                <Text of={signer.email} />
              </span>
            )}
            <SignedAt step={signingOf(signer, state, steps)} />
          </div>
          <Badge status={signer.status} />
        </li>
      ))}
    </ul>
  </Card>
);

const StepMoment: FC<Step & { isLate: boolean; state: DocumentState | undefined }> = ({
  record,
  meanings,
  isLate,
  state,
}) => {
  const { link } = useVisit();
  const { type, occurredAt } = record.event;
  const status = meanings.at(-1)?.type.split('.')[1] ?? '';
  const [icon, tone] = status in LOOKS ? LOOKS[status as keyof typeof LOOKS] : LOOKS.draft;
  const told = meanings.map(({ type, signer }) => {
    const name = signer && nameOf({ ...inState(signer, state), ...signer });
    return name
      ? `${name} ${SIGNER_DID[type] ?? type.slice('signer.'.length)}`
      : sentenceCase(type);
  });
  const isReconciled = record.origin === 'recovered' && type.startsWith('hookonce.');
  const reason = meanings.find((each) => each.reason)?.reason;
  const title = (
    <a class="strong" href={link(`events/${record.ref}`)}>
      <Text of={told.join('. ') || type.trim() || '(no type)'} />
    </a>
  );
  return (
    <Moment icon={icon} tone={tone} title={title} at={occurredAt ?? record.receivedAt}>
      {reason && (
        <p>
          Reason: <Text of={reason} />
        </p>
      )}
      <p class="inline muted">
        <span>In the app:</span>
        <StateBadges of={record} />
        {told.length > 0 && <Code of={type} />}
        {record.origin !== 'delivered' && <span class="strong">{record.origin}</span>}
        {isReconciled && <span>found by asking the provider, at this time</span>}
        {isLate && <span>arrived out of order</span>}
        {!occurredAt && <span>shown at its time of arrival</span>}
      </p>
    </Moment>
  );
};
