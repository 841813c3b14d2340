import type { JsonObject } from '@hookonce/core';
import { defineProvider, type OpenEvents, type Provider } from '@hookonce/core';
import { contentId } from '../shared/content-id.ts';
import { derivedId, firstOf } from '../shared/derived-id.ts';
import { format } from './form.ts';
import { samples } from './samples.ts';
import { scheme } from './scheme.ts';

const messageStatus = firstOf('MessageStatus', 'SmsStatus');
const messageId = derivedId(['MessageSid', messageStatus]);
const callId = derivedId(['CallSid', 'CallStatus', 'SequenceNumber']);

/**
 * For status callbacks and incoming messages. The secret is the auth token, or a shared key.
 *
 * @example
 * webhook({ provider: twilio(), secret, publicUrl: 'https://example.com/hooks/twilio', on })
 */
export function twilio<Events extends object = OpenEvents>(): Provider<NoInfer<Events>> {
  return defineProvider({
    name: 'twilio',
    scheme,
    format,
    // Other requests about one call share its id and status, so all their fields count.
    id: (payload) => messageId(payload) ?? callId(payload) ?? contentId(payload),
    type: (payload) => typeOf(payload as JsonObject),
    subject: firstOf('MessageSid', 'CallSid'),
    sequence: 'SequenceNumber',
    success: { type: 'text/xml', body: '<Response/>' },
    // The form is parsed before it is verified, once for each spelling of the URL.
    maxBodyBytes: 256 * 1024,
    answerTimeoutMs: 15_000,
    retries: { when: 'if enabled', detail: 'by ending the URL with #rc=5&rp=all' },
    samples,
  });
}

function typeOf(payload: JsonObject): string {
  if (messageId(payload)) return `message.${messageStatus(payload)}`;
  return payload.CallSid && payload.CallStatus ? `call.${payload.CallStatus}` : 'other';
}
