import { type ErrorCode, type HookonceError, STATUS_BY_CODE } from '../errors.ts';
import type { JsonObject } from '../event/event.ts';
import type { Settings } from './settings.ts';

/** How a delivery ended. */
export interface Verdict {
  outcome: 'processed' | 'duplicate' | 'ignored' | HookonceError;
  /** The answer to a handshake. */
  reply?: JsonObject | undefined;
  /** Set when the application has sent its own response. */
  appStatus?: number;
}

/** The HTTP response for a delivery. */
export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: string;
}

const JSON_TYPE = 'application/json; charset=utf-8';
const UNAVAILABLE_RETRY_SECONDS = 30;

export function toAnswer({ outcome, reply }: Verdict, settings: Settings): Answer {
  if (typeof outcome !== 'string') return refusal(outcome.code, settings);
  const { acknowledgement } = settings.provider;
  if (acknowledgement !== undefined) {
    const headers = { 'content-type': 'text/plain; charset=utf-8' };
    return { status: 200, headers, body: acknowledgement };
  }
  const body = reply ? JSON.stringify(reply) : `{"status":"${outcome}"}`;
  return { status: 200, headers: { 'content-type': JSON_TYPE }, body };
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
