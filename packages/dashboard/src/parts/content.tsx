// What was delivered: the payload, the bytes and the headers.
import { createHash } from 'node:crypto';
import type { InboxRecord } from '@hookonce/core';
import { HIDDEN } from '@hookonce/core/internal';
import type { FC, PropsWithChildren } from 'hono/jsx';
import { wasDelivered } from '../data/origins.ts';
import type { ShownPayload } from '../data/payload.ts';
import { mustHideProof, withoutProofs } from '../data/proofs.ts';
import { size, visible } from '../lib/text.ts';
import { useVisit } from '../visit.ts';
import { Icon } from './icon.tsx';
import { Card } from './layout.tsx';
import { Code, Facts } from './values.tsx';

const MAX_SHOWN = 64 * 1024;
// Indented JSON has no line break inside a string, so a line that starts so starts with a key.
const KEY = /^( +"(?:[^"\\]|\\.)*")(?=:)/m;

export const Content: FC<{ record: InboxRecord; payload: ShownPayload | undefined }> = ({
  record,
  payload,
}) => {
  const { access } = useVisit();
  const isProofHidden = mustHideProof(access, record);
  const shown = (json: string): string => (isProofHidden ? withoutProofs(json) : json);
  return (
    <>
      <Card title="Payload">
        {payload ? (
          <Payload json={shown(payload.json)} />
        ) : (
          <p class="pad">
            At {size(record.bytes)}, it is too large to show. You can download it under Exact bytes.
          </p>
        )}
        {payload?.isRounded && (
          <p class="pad muted">
            Long numbers may be rounded here. The exact bytes have their digits.
          </p>
        )}
      </Card>
      {!record.isSigned ? (
        <Card title="Exact bytes" tools={!isProofHidden && <Download of={record} />}>
          <p class="pad">
            {wasDelivered(record)
              ? "This event came in a batch. The batch's bytes and headers are no longer kept, because they held something that was erased or deleted."
              : 'This event did not come as a delivery, so it has only its payload.'}
          </p>
        </Card>
      ) : (
        <>
          {isProofHidden ? (
            <Card title="Exact bytes">
              <p class="pad">
                This provider does not sign its payloads, so the hash or token of one delivery could
                be used to forge another. Only an operator sees the bytes, and whatever could be
                that proof.
              </p>
            </Card>
          ) : (
            <Bytes record={record} />
          )}
          <Card title="Headers">
            <Facts
              class="wide"
              rows={Object.entries(record.headers).map(([name, value = '']) => [
                <Code of={name} />,
                <Code of={value} />,
              ])}
            />
            {Object.values(record.headers).some((value) => value?.includes(HIDDEN)) && (
              <p class="pad muted">
                {HIDDEN} stands for a value that could be a credential. One that the signature needs
                is kept, and only an operator sees it.
              </p>
            )}
          </Card>
        </>
      )}
    </>
  );
};

const Payload: FC<{ json: string }> = ({ json }) => (
  <>
    <Source label="Payload as JSON">
      {visible(json.slice(0, MAX_SHOWN))
        .split(KEY)
        .map((part, index) => (index % 2 === 1 ? <b>{part}</b> : part))}
    </Source>
    {json.length > MAX_SHOWN && (
      <p class="pad muted">This is only its start. Download the body for the rest.</p>
    )}
  </>
);

const Download: FC<{ of: InboxRecord }> = ({ of: { ref, isSigned } }) => (
  <a class="button" href={useVisit().link(`events/${ref}/body`)}>
    <Icon name="download" />
    {isSigned ? 'Download body' : 'Download unsigned payload'}
  </a>
);

const Bytes: FC<{ record: InboxRecord }> = ({ record }) => {
  const { rawBody, isCut } = record;
  const text = rawBody.subarray(0, MAX_SHOWN).toString();
  return (
    <Card title="Exact bytes" tools={<Download of={record} />}>
      <Source label="Body as it arrived">{visible(text)}</Source>
      <p class="pad muted">
        {rawBody.length > MAX_SHOWN && `These are the first ${size(MAX_SHOWN)}. `}
        {!isCut && (
          <>
            {size(rawBody.length)} in all, with SHA-256{' '}
            <code>{createHash('sha256').update(rawBody).digest('hex')}</code>
          </>
        )}
      </p>
    </Card>
  );
};

const Source: FC<PropsWithChildren<{ label: string }>> = ({ label, children }) => (
  // It scrolls, so the keyboard must reach it.
  <section class="source" aria-label={label} tabindex={0}>
    <pre>{children}</pre>
  </section>
);
