import { HookonceError } from '../errors.ts';
import type { JsonObject } from '../lib/json.ts';
import type { HeaderMap } from '../request/headers.ts';
import { UNTYPED, type WebhookEvent } from './event.ts';
import { asName, asNumber, FailedRead, type Field, fieldReader, isHeader } from './fields.ts';
import { bindKey, keysIn } from './key.ts';
import type { Parsed } from './payload.ts';
import { rememberRawBody } from './raw-body.ts';
import { asIsoTime } from './time.ts';

/** Where a provider keeps the parts of an event. */
export interface EventFields<Payload = JsonObject> {
  /** Becomes `event.provider`, and the default namespace. */
  name: string;
  /** Leave it out only where the scheme itself signs an id. */
  id?: Field<Payload>;
  type: Field<Payload>;
  /** Lets a payload without a type reach the `'*'` handler, as `'(untyped)'`. */
  allowMissingType?: boolean;
  /** ISO 8601 text, which is UTC if it has no zone, or a Unix time in any unit. */
  occurredAt?: Field<Payload>;
  subject?: Field<Payload>;
  sequence?: Field<Payload>;
}

/** What came with a verified payload. */
interface Source {
  rawBody: Buffer;
  headers: HeaderMap;
  signedId: string | undefined;
  tenant: string | undefined;
}

/** Whoever can choose an event's id or type could take its key first, unless that is bound. */
export function needsBoundKeys({ id, type }: EventFields, isBodySigned: boolean): boolean {
  return !isBodySigned || isHeader(id) || isHeader(type);
}

/** Returns the function that lists the events in a verified payload. */
export function createEventReader(
  provider: EventFields,
  { namespace, isBound }: { namespace: string; isBound: boolean },
): (parsed: Parsed, source: Source) => WebhookEvent[] {
  const joinKey = keysIn(namespace);
  const readId = fieldReader(provider.id);
  const readType = fieldReader(provider.type);
  const readOccurredAt = fieldReader(provider.occurredAt);
  const readSubject = fieldReader(provider.subject);
  const readSequence = fieldReader(provider.sequence);
  const fallbackType = provider.allowMissingType ? UNTYPED : undefined;

  return ({ json, payload }, { rawBody, headers, signedId, tenant }) => {
    const foundId = provider.id === undefined ? signedId : readId(payload, headers);
    const foundType = readType(payload, headers);
    const id = asName(foundId);
    const type = asName(foundType) ?? fallbackType;
    if (id === undefined) throw lacking('id', provider, foundId, type);
    if (type === undefined) throw lacking('type', provider, foundType);

    const plainKey = joinKey(tenant, id);
    const key = isBound ? bindKey(plainKey, type, json) : plainKey;
    const event: WebhookEvent = { provider: provider.name, id, type, key, payload };

    const occurredAt = asIsoTime(readOccurredAt(payload, headers));
    const subject = asName(readSubject(payload, headers));
    const sequence = asNumber(readSequence(payload, headers));
    if (occurredAt !== undefined) event.occurredAt = occurredAt;
    if (subject !== undefined) event.subject = subject;
    if (sequence !== undefined) event.sequence = sequence;
    if (tenant !== undefined) event.tenant = tenant;
    rememberRawBody(event, rawBody);
    return [event];
  };
}

export function lacking(
  part: 'id' | 'type',
  provider: EventFields,
  found?: unknown,
  type?: string,
): HookonceError {
  const field = provider[part];
  let place = '';
  if (typeof field === 'string') place = ` at ${field}`;
  if (isHeader(field)) place = ` in the ${field.header} header`;
  const threw = found instanceof FailedRead;
  const fix = threw
    ? `The provider's \`${part}\` function threw. See \`cause\`.`
    : 'Check that `provider` matches the sender.';
  return new HookonceError(
    'payload_invalid',
    `The delivery is signed but has no usable event ${part}${place}. ${fix}`,
    { type, ...(threw && { cause: found.cause }) },
  );
}
