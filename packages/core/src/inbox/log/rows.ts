import type { ErrorCode } from '../../errors.ts';
import type { WebhookEvent } from '../../event/event.ts';
import { exactJsonOf, mayBeRounded } from '../../event/exact-json.ts';
import { laneOf } from '../../event/lane.ts';
import { parseJson } from '../../event/payload.ts';
import { isSignedUnlessSaid } from '../../event/payload-signed.ts';
import { rememberRawBody } from '../../event/raw-body.ts';
import { asBuffer } from '../../lib/bytes.ts';
import { toDate } from '../../lib/microseconds.ts';
import { digestOf, toColumn } from '../../lib/storable.ts';
import type { Traced } from '../../observe/tracer.ts';
import type { Provider } from '../../provider/provider.ts';
import type { HeaderMap } from '../../request/headers.ts';
import { nameOfConsumer } from '../consumer-names.ts';
import type { MayBeUnreadable } from '../encryption/unreadable.ts';
import { TIER, turnOf } from '../queue/lanes.ts';
import { rankOf } from '../queue/rank.ts';
import type { LoadedEvent, NewEvent } from '../storage.ts';
import { type EventState, type JobRow, type LogRow, NOBODY } from '../tables.ts';
import { maskedRow } from './evidence.ts';
import { type EventOrigin, isSignedOrigin, originOf } from './origin.ts';

/** All that a list shows. */
export const ENVELOPE_COLUMNS = [
  'ref',
  'key',
  'tenant',
  'provider',
  'id',
  'type',
  'subject',
  'occurredAt',
  'sequence',
  'deliveryId',
  'origin',
  'isBatched',
  'bytes',
] as const;

export type EnvelopeRow = Pick<LogRow, (typeof ENVELOPE_COLUMNS)[number]> & MayBeUnreadable;

/** An event without its payload. */
export type Envelope = Omit<WebhookEvent, 'payload' | 'isPayloadSigned'>;

/** Where an event stands in the inbox. */
export interface Standing {
  /** A digest of the key. It names the event without showing its id, and outlives erasure. */
  ref: string;
  namespace: string;
  /** Whose state this is. `undefined` for an event that no consumer takes. */
  consumer: string | undefined;
  state: EventState;
  origin: EventOrigin;
  receivedAt: Date;
  /** The size of its body, or in a batch of its own payload. */
  bytes: number;
  /** The number of its latest attempt, or 0 if none has started since it was last queued. */
  attempt: number;
  /** Set while it is waiting. */
  nextAttemptAt: Date | undefined;
  /** Set while its last attempt is a failure. Events that failed with the same error share it. */
  cause?: string;
  /** Set in a list if it cannot be decrypted. It may then lack its `subject`, `id` and `key`. */
  unreadable?: ErrorCode;
}

interface Source extends Traced {
  origin: EventOrigin;
  provider: Provider<object>;
  namespace: string;
  rawBody: Buffer;
  /** Whether the JSON came out of a form. */
  isUnwrapped: boolean;
}

interface Extra extends Partial<WebhookEvent> {
  /** The payload with the numbers that parsing has rounded, for when its batch's body is gone. */
  exactJson?: string | undefined;
}

export function toRow(event: WebhookEvent, source: Source, receivedUs: number): NewEvent {
  const { key, id, subject } = event;
  let extra: Extra | undefined;
  const isBatched = source.provider.split !== undefined;
  if (isBatched || source.isUnwrapped) extra = { payload: event.payload };
  if (isBatched && mayBeRounded(event.payload)) {
    extra = { ...extra, exactJson: exactJsonOf(event.payload, source.rawBody) };
  }

  const { isPayloadSigned } = event;
  if (isPayloadSigned !== isSignedUnlessSaid(event)) extra = { ...extra, isPayloadSigned };

  function column<Name extends Exclude<keyof Envelope, 'sequence'>>(name: Name) {
    const text = event[name];
    const kept = text === undefined ? null : toColumn(text);
    if (text !== undefined && kept !== text) extra = { ...extra, [name]: text };
    return kept as LogRow[Name];
  }

  const [ref, tenant, idColumn] = [digestOf(key), column('tenant'), column('id') as string];
  const row: NewEvent = {
    ref,
    key,
    namespace: source.namespace,
    tenant,
    provider: column('provider'),
    id: idColumn,
    idDigest: digestOf(idColumn),
    type: column('type'),
    subject: column('subject'),
    occurredAt: column('occurredAt'),
    sequence: event.sequence ?? null,
    receivedUs,
    origin: source.origin === 'delivered' ? null : source.origin,
    isBatched,
    bytes: source.rawBody.length,
    lane: subject === undefined ? ref : laneOf(key, subject),
    rank: rankOf(event),
    tier:
      source.origin === 'recovered' || source.origin === 'rechecked' ? TIER.replayed : TIER.fresh,
    turn: turnOf(tenant),
    extra: extra ? JSON.stringify(extra) : null,
    trace: source.trace ?? null,
    isIdPrivate:
      typeof source.provider.id === 'function' || (subject !== undefined && id.includes(subject)),
  };
  if (isBatched) row.bytes = row.extra?.length ?? 0;
  return row;
}

export function envelopeOf(row: EnvelopeRow): Envelope {
  const { provider, id, type, key, occurredAt, subject, sequence, tenant } = row;
  const envelope: Envelope = { provider, id: id ?? '', type, key: key ?? '' };
  if (occurredAt !== null) envelope.occurredAt = occurredAt;
  if (subject !== null) envelope.subject = subject;
  if (sequence !== null) envelope.sequence = sequence;
  if (tenant !== null) envelope.tenant = tenant;
  return envelope;
}

export function standingOf(row: JobRow & EnvelopeRow): Standing {
  const { ref, namespace, state } = row;
  return {
    ref,
    namespace,
    consumer: row.consumer === NOBODY ? undefined : nameOfConsumer(row.consumer),
    state,
    origin: originOf(row),
    receivedAt: toDate(row.receivedUs),
    bytes: state === 'erased' ? 0 : row.bytes,
    attempt: row.attempts,
    nextAttemptAt: state === 'waiting' ? toDate(row.dueUs || row.changedUs) : undefined,
    ...(row.cause && state !== 'ignored' && { cause: row.cause }),
    ...(row.unreadable && { unreadable: row.unreadable.code }),
  };
}

type Content = EnvelopeRow & Pick<LoadedEvent, 'extra' | 'delivery'>;

/** Any other event has its payload in one or the other. */
export const isErased = ({ extra, delivery }: Content): boolean => extra === null && !delivery;

/**
 * The event as the receiver read it. An erased one has an empty payload, body and headers. One whose
 * batch's body is gone has its own payload for a body, which nobody has signed.
 */
export function contentOf(
  row: Content,
  maxBytes = Infinity,
): {
  event: WebhookEvent;
  rawBody: Buffer;
  headers: HeaderMap;
  isSigned: boolean;
} {
  const { delivery } = row;
  const { exactJson, ...extra }: Extra = JSON.parse(row.extra ?? '{}');
  const event = Object.assign(envelopeOf(row), extra) as WebhookEvent;
  const rawBody =
    asBuffer(delivery?.body) ?? Buffer.from(exactJson ?? JSON.stringify(extra.payload) ?? '');
  event.isPayloadSigned ??= isSignedUnlessSaid(event);
  if (row.bytes > maxBytes) event.payload = {};
  event.payload ??= delivery ? parseJson(rawBody).payload : {};
  if (!isErased(row)) rememberRawBody(event, row.isBatched && delivery ? undefined : rawBody);
  const headers = JSON.parse((delivery && maskedRow(delivery).headers) ?? '{}');
  return {
    event,
    rawBody,
    headers,
    isSigned: delivery !== undefined && isSignedOrigin(row.origin),
  };
}
