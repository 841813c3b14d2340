import { defineProvider, type Provider } from '@hookonce/core';
import { derivedId, firstOf } from '../shared/derived-id.ts';
import { typeAndTimeHash } from '../shared/event-hash.ts';
import type { NoEvents, With } from '../shared/event-map.ts';
import { readConsent, type UnsignedPayloadOptions } from '../shared/unsigned-payload.ts';
import type { DropboxSignEvents } from './events.ts';
import { format } from './format.ts';
import { samples } from './samples.ts';

const TYPE = 'event.event_type';
const TIME = 'event.event_time';
const REQUEST_ID = 'signature_request.signature_request_id';

const resourceOf = firstOf(
  REQUEST_ID,
  'template.template_id',
  'account.account_id',
  'event.event_metadata.reported_for_account_id',
);

/**
 * The secret is the API key. In attach mode, answer with the text `Hello API Event Received`.
 *
 * @example
 * const provider = dropboxSign({ allowUnsignedPayload: true });
 * webhook({ provider, secret: process.env.DROPBOX_SIGN_API_KEY })
 */
export function dropboxSign<Added extends object = NoEvents>(
  options: UnsignedPayloadOptions,
): Provider<With<DropboxSignEvents, NoInfer<Added>>> {
  return defineProvider({
    name: 'dropbox-sign',
    scheme: typeAndTimeHash(
      { hash: 'event.event_hash', type: TYPE, time: TIME },
      (type, time) => time + type,
    ),
    allowUnsignedPayload: readConsent('dropboxSign()', options),
    id: derivedId([TYPE, TIME], [resourceOf, 'event.event_metadata.related_signature_id']),
    type: TYPE,
    occurredAt: TIME,
    subject: REQUEST_ID,
    format,
    acknowledgement: 'Hello API Event Received',
    pingType: 'callback_test',
    // The form is parsed before anything is verified, and events embed no documents.
    maxBodyBytes: 1024 * 1024,
    answerTimeoutMs: 30_000,
    samples,
  });
}
