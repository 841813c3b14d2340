import { HookonceError } from '../errors.ts';
import type { Field } from '../provider/provider.ts';
import type { Settings } from '../receiver/settings.ts';
import type { HeaderMap } from '../request/headers.ts';
import type { WebhookEvent } from './event.ts';
import { asIsoTime, asName, asNumber, fieldReader } from './fields.ts';
import { bindKey, keysIn } from './key.ts';
import type { Parsed } from './payload.ts';

type ReadEvent = (
  parsed: Parsed,
  headers: HeaderMap,
  signedId: string | undefined,
  tenant: string | undefined,
) => WebhookEvent;

/** Returns the function that makes an event of a verified payload. */
export function createEventReader({ provider, namespace }: Settings): ReadEvent {
  const joinKey = keysIn(namespace);
  const readId = fieldReader(provider.id);
  const readType = fieldReader(provider.type);
  const readOccurredAt = fieldReader(provider.occurredAt);
  const readSubject = fieldReader(provider.subject);
  const readSequence = fieldReader(provider.sequence);
  // Whoever can choose the id or the type could otherwise take a real event's key first.
  const identityIsUnsigned =
    provider.scheme.signs === 'fields' || [provider.id, provider.type].some(isHeader);

  return ({ json, payload }, headers, signedId, tenant) => {
    const id = asName(provider.id === undefined ? signedId : readId(payload, headers));
    const type = asName(readType(payload, headers));
    if (id === undefined) throw lacking('id', provider.id);
    if (type === undefined) throw lacking('type', provider.type);

    const plainKey = joinKey(tenant, id);
    const key = identityIsUnsigned ? bindKey(plainKey, type, json) : plainKey;
    const event: WebhookEvent = { provider: provider.name, id, type, key, payload };

    const occurredAt = asIsoTime(readOccurredAt(payload, headers));
    const subject = asName(readSubject(payload, headers));
    const sequence = asNumber(readSequence(payload, headers));
    if (occurredAt !== undefined) event.occurredAt = occurredAt;
    if (subject !== undefined) event.subject = subject;
    if (sequence !== undefined) event.sequence = sequence;
    if (tenant !== undefined) event.tenant = tenant;
    return event;
  };
}

function isHeader(field: Field | undefined): field is { header: string } {
  return typeof field === 'object';
}

function lacking(part: 'id' | 'type', field: Field | undefined): HookonceError {
  let place = '';
  if (typeof field === 'string') place = ` at ${field}`;
  if (isHeader(field)) place = ` in the ${field.header} header`;
  return new HookonceError(
    'payload_invalid',
    `The delivery is signed but has no usable event ${part}${place}. ` +
      'Check that `provider` matches the sender.',
  );
}
