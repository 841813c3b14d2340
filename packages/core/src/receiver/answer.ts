import { type ErrorCode, STATUS_BY_CODE } from '../errors.ts';
import type { JsonObject } from '../lib/json.ts';
import type { Ending } from '../observe/result.ts';
import type { Settings } from './settings.ts';

/** The HTTP response for a delivery. */
export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: string;
}

const JSON_TYPE = 'application/json; charset=utf-8';
const TEXT_TYPE = 'text/plain; charset=utf-8';
const UNAVAILABLE_RETRY_SECONDS = 30;

export function statusOf(ending: Ending): number {
  return typeof ending === 'string' ? 200 : STATUS_BY_CODE[ending.code];
}

/** `reply` is the answer to a handshake, which the sender checks in place of an acknowledgement. */
export function toAnswer(ending: Ending, settings: Settings, reply?: JsonObject): Answer {
  if (typeof ending !== 'string') return refusal(ending.code, settings);
  if (reply) return success(JSON_TYPE, JSON.stringify(reply));
  const { acknowledgement } = settings.provider;
  if (acknowledgement !== undefined) return success(TEXT_TYPE, acknowledgement);
  return success(JSON_TYPE, `{"status":"${ending}"}`);
}

function success(contentType: string, body: string): Answer {
  return { status: 200, headers: { 'content-type': contentType }, body };
}

function refusal(code: ErrorCode, { leaseMs }: Settings): Answer {
  const status = STATUS_BY_CODE[code];
  const headers: Answer['headers'] = { 'content-type': JSON_TYPE };
  if (status === 405) headers.allow = 'POST';
  // Otherwise the stalled upload would keep its socket.
  if (status === 408) headers.connection = 'close';
  if (status === 409) headers['retry-after'] = String(Math.ceil(leaseMs / 1000));
  if (status === 503) headers['retry-after'] = String(UNAVAILABLE_RETRY_SECONDS);
  return { status, headers, body: `{"code":"${code}"}` };
}
