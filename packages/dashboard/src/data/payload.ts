import type { InboxRecord } from '@hookonce/core';
import { exactJsonOf, mayBeRounded } from '@hookonce/core/internal';
import { indented, shallowJson } from '../lib/json.ts';
import type { ScopedInbox } from './scoped-inbox.ts';

/** How much of a body the page of an event reads. */
export const PREVIEW_BYTES: number = 256 * 1024;
const MAX_BATCH_BYTES = 16 * 2 ** 20;

export interface ShownPayload {
  json: string;
  /** Whether it has a long number whose digits could not be found in the body. */
  isRounded: boolean;
}

/** The payload with its numbers as they were sent, or nothing if it is too large to show. */
export async function payloadOf(
  inbox: ScopedInbox,
  record: InboxRecord,
): Promise<ShownPayload | undefined> {
  if (record.bytes > PREVIEW_BYTES) return undefined;
  const { payload } = record.event;
  const parsed = shallowJson(payload);
  const hasLongNumber = mayBeRounded(JSON.parse(parsed));
  // A small event can be part of a large batch.
  const { rawBody } =
    record.isCut && hasLongNumber ? await inbox.event(record.ref, MAX_BATCH_BYTES) : record;
  const exact = unlessTooDeep(() => exactJsonOf(payload, rawBody));
  return { json: indented(exact ?? parsed), isRounded: exact === undefined && hasLongNumber };
}

function unlessTooDeep<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
