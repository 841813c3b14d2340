import { nextTurn } from '../lib/next-turn.ts';
import type { Selection } from './filter.ts';
import type { InboxStorage, LoadedEvent, Query, StoredEvent } from './storage.ts';

const PAGE_SIZE = 250;
const MAX_PAGE_BYTES = 4 * 1024 * 1024;

/**
 * The selected events, before any `text` is looked for, in pages whose bodies fit in memory. Other
 * work gets a turn between pages, even if the database is in this process.
 */
export async function* pagesOf(
  storage: InboxStorage<unknown>,
  selection: Selection,
  order: Query['order'],
  signal?: AbortSignal,
): AsyncGenerator<StoredEvent[]> {
  const query: Query = { ...selection, order, limit: PAGE_SIZE };
  if (order === 'ASC') {
    // Or else new arrivals could keep the scan going for ever.
    const [newest] = await storage.find({ ...query, order: 'DESC', limit: 1 });
    if (!newest) return;
    query.before = { receivedUs: newest.receivedUs + 1, ref: '' };
  }
  for (;;) {
    const rows = await storage.find(query);
    const isLast = rows.length < PAGE_SIZE;
    query[order === 'ASC' ? 'after' : 'before'] = rows.at(-1);
    while (rows.length > 0) {
      signal?.throwIfAborted();
      yield rows.splice(0, countThatFit(rows));
      await nextTurn();
    }
    if (isLast) return;
  }
}

function countThatFit(rows: StoredEvent[]): number {
  let total = 0;
  const count = rows.findIndex(({ bytes }) => {
    total += bytes;
    return total > MAX_PAGE_BYTES;
  });
  return count === -1 ? rows.length : Math.max(count, 1);
}

/** The page's events with their deliveries, in its order. One that was just pruned is left out. */
export async function loadPage(
  storage: InboxStorage<unknown>,
  page: StoredEvent[],
): Promise<LoadedEvent[]> {
  const loaded = await storage.load(page.map(({ ref }) => ref));
  const byRef = new Map(loaded.map((row) => [row.ref, row]));
  return page.flatMap(({ ref }) => byRef.get(ref) ?? []);
}
