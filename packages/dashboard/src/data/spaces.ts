import { type Filter, without } from './filter.ts';
import type { ScopedInbox } from './scoped-inbox.ts';

const NAMES = ['namespace', 'tenant', 'type', 'subject', 'id', 'key'] as const;

/**
 * Pasted values often bring spaces along. A sender's own value can have them too, so they go only
 * if no event has them. Resolves to `given` itself if there is nothing to drop.
 */
export async function withoutStraySpaces<Given extends Filter>(
  inbox: ScopedInbox,
  given: Given,
): Promise<Given> {
  let filter = given;
  for (const name of NAMES) {
    const value = given[name];
    if (!value || value === value.trim()) continue;
    if ((await inbox.list({ [name]: value, limit: 1 })).items.length > 0) continue;
    filter = (value.trim() ? { ...filter, [name]: value.trim() } : without(filter, name)) as Given;
  }
  return filter;
}
