import { isUnreadable } from '@hookonce/core/internal';
import type { Filter } from './filter.ts';
import type { ScopedInbox } from './scoped-inbox.ts';

/** The first line of the newest event's last error. A cause is only a digest, so this says what it is. */
export async function latestError(inbox: ScopedInbox, filter: Filter): Promise<string | undefined> {
  if (!filter.cause) return undefined;
  try {
    const record = await inbox.newest(filter, 0);
    return record?.attempts.findLast(({ error }) => error)?.error?.split('\n')[0];
  } catch (error) {
    const { cause } = error as Error;
    if (isUnreadable(cause)) return cause.message;
    throw error;
  }
}
