import { isUtf8 } from 'node:buffer';
import type { WebhookEvent } from '@hookonce/core';
import { exactJsonOf, isSignedUnlessSaid, mayBeRounded } from '@hookonce/core/internal';

/** What a job holds: the event, and beside its fields the body that it came in. Stored. */
export interface JobData<Payload = WebhookEvent['payload']> extends WebhookEvent<string, Payload> {
  rawBody?: string;
  /** In the place of `rawBody`, for a body that is not UTF-8. */
  rawBodyBase64?: string;
  /** In the place of both, for a payload whose numbers were rounded. */
  payloadJson?: string | undefined;
  /** When `retryLater` first put it off, in Unix milliseconds. */
  putOffSince?: number;
  /** When a second delivery queued it again. The job's own `timestamp` stays that of the first. */
  requeuedAt?: number;
  /** Names its delivery's span, if the receiver was instrumented. */
  trace?: string;
}

export function toJobData(
  event: WebhookEvent<string, unknown>,
  rawBody: Buffer | undefined,
  keepsBody: boolean,
): JobData<unknown> {
  if (rawBody === undefined) return event;
  if (!keepsBody) {
    const { payload } = event;
    return mayBeRounded(payload) ? { ...event, payloadJson: exactJsonOf(payload, rawBody) } : event;
  }
  if (isUtf8(rawBody)) return { ...event, rawBody: rawBody.toString() };
  return { ...event, rawBodyBase64: rawBody.toString('base64') };
}

export function fromJobData({
  rawBody,
  rawBodyBase64,
  payloadJson,
  putOffSince: _putOffSince,
  requeuedAt: _requeuedAt,
  trace: _trace,
  ...event
}: JobData): {
  event: WebhookEvent;
  rawBody: Buffer | undefined;
  payloadJson?: string;
} {
  event.isPayloadSigned ??= isSignedUnlessSaid(event);
  if (payloadJson !== undefined) return { event, rawBody: undefined, payloadJson };
  if (rawBodyBase64 !== undefined) return { event, rawBody: Buffer.from(rawBodyBase64, 'base64') };
  return { event, rawBody: rawBody === undefined ? undefined : Buffer.from(rawBody) };
}
