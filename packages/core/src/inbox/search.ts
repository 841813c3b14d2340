import { asBuffer } from '../lib/bytes.ts';
import type { Selection } from './filter.ts';
import { loadPage, pagesOf } from './scan.ts';
import type { InboxStorage, LoadedEvent, StoredEvent } from './storage.ts';

const JSON_ESCAPE = /\\(u[\da-fA-F]{4}|["\\/bfnrt])/g;

const fold = (text: string): string => text.normalize().toLowerCase();

// Senders differ in what they escape, and an erasure must not miss "Jos\u00e9".
const unescapeJson = (json: string): string =>
  json.replace(JSON_ESCAPE, (sequence) => JSON.parse(`"${sequence}"`));

export function containsText({ extra, delivery }: LoadedEvent, text: string): boolean {
  const wanted = fold(text);
  return [asBuffer(delivery?.body)?.toString(), extra].some(
    (source) =>
      source &&
      (fold(source).includes(wanted) ||
        (source.includes('\\') && fold(unescapeJson(source)).includes(wanted))),
  );
}

/** The events of the page that contain the text. Without any, that is all of them. */
export async function withText(
  storage: InboxStorage<unknown>,
  page: StoredEvent[],
  text: string | undefined,
): Promise<StoredEvent[]> {
  if (text === undefined) return page;
  const loaded = await loadPage(storage, page);
  const found = new Set(loaded.filter((row) => containsText(row, text)).map(({ ref }) => ref));
  return page.filter(({ ref }) => found.has(ref));
}

/** All the selected events, oldest first, in pages that are not empty. */
export async function* matchesOf(
  storage: InboxStorage<unknown>,
  selection: Selection,
  signal: AbortSignal | undefined,
): AsyncGenerator<StoredEvent[]> {
  for await (const page of pagesOf(storage, selection, 'ASC', signal)) {
    const matches = await withText(storage, page, selection.text);
    if (matches.length > 0) yield matches;
  }
}
