// The operations that act on all that a filter matches. They go a page at a time, oldest first.
import { asBuffer } from '../lib/bytes.ts';
import { checkOptions } from '../lib/check-options.ts';
import { oneOf } from '../lib/rules.ts';
import type { HeaderMap } from '../request/headers.ts';
import { batchDeliveries } from './batch-deliveries.ts';
import {
  checkStrictFilter,
  FILTER_RULES,
  type InboxFilter,
  type Selection,
  toSelection,
} from './filter.ts';
import { arrivalOf } from './rows.ts';
import { loadPage, pagesOf } from './scan.ts';
import { containsText, withText } from './search.ts';
import { type InboxStorage, STATES } from './storage.ts';

export interface ReplayOptions {
  /** Lets the `once` steps that have finished run again. */
  resetOnce?: boolean;
}

/** A saved delivery, in format version 1. As a JSON file, `hookonce verify` checks it. */
export interface ExportedDelivery {
  version: 1;
  provider: string;
  receivedAt: string;
  headers: HeaderMap;
  bodyBase64: string;
  /** The key of its first event. */
  key: string;
  tenant?: string;
  url?: string;
  secretMark: string;
}

// The events of batches that arrived together are mixed in the order of arrival.
const MAX_INTERLEAVED_BATCHES = 1_000;

const UNERASED = STATES.filter((state) => state !== 'erased');
const REPLAYABLE = UNERASED.filter((state) => state !== 'running');

export async function replay(
  storage: InboxStorage<unknown>,
  filter: InboxFilter,
  options: ReplayOptions,
  onQueued: () => void,
): Promise<number> {
  checkStrictFilter('replay()', filter);
  checkOptions('replay()', options, { resetOnce: oneOf(true, false) });
  const selection = toSelection(filter, REPLAYABLE);
  return changeAll(storage, selection, (refs) =>
    storage.replay(refs, selection.states, options.resetOnce ?? false).finally(onQueued),
  );
}

export async function erase(storage: InboxStorage<unknown>, filter: InboxFilter): Promise<number> {
  checkStrictFilter('erase()', filter);
  const selection = toSelection(filter, UNERASED);
  const count = await changeAll(storage, selection, (refs) =>
    storage.erase(refs, selection.states),
  );
  // Even if none was erased now, so that calling again finishes an erasure whose scrub failed.
  await storage.scrub?.();
  return count;
}

async function changeAll(
  storage: InboxStorage<unknown>,
  selection: Selection,
  change: (refs: string[]) => Promise<number>,
): Promise<number> {
  let count = 0;
  for await (const page of pagesOf(storage, selection, 'ASC')) {
    const matches = await withText(storage, page, selection.text);
    if (matches.length > 0) count += await change(matches.map(({ ref }) => ref));
  }
  return count;
}

export async function* exportDeliveries(
  storage: InboxStorage<unknown>,
  filter: InboxFilter = {},
): AsyncGenerator<ExportedDelivery> {
  checkOptions('export()', filter, FILTER_RULES);
  const selection = toSelection(filter, UNERASED);
  const withBatchDelivery = batchDeliveries(storage);
  const recentBatches = new Set<unknown>();
  for await (const page of pagesOf(storage, selection, 'ASC')) {
    for (const row of await loadPage(storage, page)) {
      if (recentBatches.has(row.deliveryId)) continue;
      if (selection.text !== undefined && !containsText(row, selection.text)) continue;
      const { provider, key, tenant, delivery, deliveryId, isBatched } =
        await withBatchDelivery(row);
      if (isBatched) recentBatches.add(deliveryId);
      const [oldest] = recentBatches;
      if (recentBatches.size > MAX_INTERLEAVED_BATCHES) recentBatches.delete(oldest);
      if (!delivery) continue;
      yield {
        version: 1,
        provider,
        receivedAt: arrivalOf(row.receivedUs).toISOString(),
        headers: JSON.parse(delivery.headers),
        bodyBase64: (asBuffer(delivery.body) as Buffer).toString('base64'),
        key,
        ...(tenant !== null && { tenant }),
        ...(delivery.url !== null && { url: delivery.url }),
        secretMark: delivery.secretMark,
      };
    }
  }
}
