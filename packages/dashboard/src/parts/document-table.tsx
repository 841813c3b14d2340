import type { ListedDocument } from '@hookonce/providers/esign';
import type { FC } from 'hono/jsx';
import { awaited, nameOf } from '../data/signers.ts';
import { useVisit } from '../visit.ts';
import { Badge } from './badge.tsx';
import { Endpoint } from './event-table.tsx';
import { Table } from './table.tsx';
import { Code, Text, Time } from './values.tsx';

const MAX_NAMED = 3;

export const DocumentTable: FC<{ label: string; items: ListedDocument[] }> = ({ label, items }) => {
  const { link } = useVisit();
  return (
    <Table
      label={label}
      rows={items}
      columns={[
        {
          name: 'Status',
          class: 'fit',
          cell: ({ state, hasFailedEvent }) => (
            <>
              <Badge status={state.status} />
              {hasFailedEvent && <span class="aside strong">an event has failed</span>}
              {state.isDeleted && <span class="aside">deleted</span>}
              {!state.isPayloadSigned && <span class="aside">from unsigned payloads</span>}
            </>
          ),
        },
        {
          name: 'Document',
          cell: ({ ref, state }) => (
            <a class="strong clip" href={link(`documents/${ref}`)}>
              <Code of={state.documentId} />
            </a>
          ),
        },
        items.some(({ isOpen }) => isOpen) && {
          name: 'Waiting for',
          cell: (item) => item.isOpen && <Awaited {...item} />,
        },
        { name: 'Endpoint', class: 'name', cell: (item) => <Endpoint {...item} /> },
        {
          name: 'Last event',
          class: 'fit',
          cell: ({ lastEventAt }) => <Time at={lastEventAt} withAge />,
        },
      ]}
    />
  );
};

const Awaited: FC<ListedDocument> = ({ state }) => {
  const signers = awaited(state);
  if (state.status === 'draft') return <span class="muted">The sender</span>;
  if (signers.length === 0) {
    // Some providers name a signer only when they act.
    const text = state.signers.length > 0 ? 'Not known. All named so far have signed' : 'Not known';
    return <span class="muted">{text}</span>;
  }
  return (
    <>
      {signers.slice(0, MAX_NAMED).map((signer) => (
        <span class="clip">
          <Text of={nameOf(signer)} /> <span class="muted">({signer.status})</span>
        </span>
      ))}
      {signers.length > MAX_NAMED && (
        <span class="aside">and {signers.length - MAX_NAMED} more</span>
      )}
    </>
  );
};
