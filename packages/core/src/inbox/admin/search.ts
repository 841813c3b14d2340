import { isSignedUnlessSaid } from '../../event/payload-signed.ts';
import { asBuffer } from '../../lib/bytes.ts';
import { loadDeliveryOf, loadEvents } from '../log/load.ts';
import type { InboxStorage, LoadedEvent } from '../storage.ts';
import { copyTable } from '../tables.ts';
import type { Selection } from './filter.ts';
import type { Found } from './find.ts';
import { pagesOf, refsOf } from './scan.ts';
import { anywhere, outsideDigests, type TextTest } from './text.ts';

const holdsText = (
  { extra, delivery }: Pick<LoadedEvent, 'extra' | 'delivery'>,
  test: TextTest,
): boolean =>
  [asBuffer(delivery?.body)?.toString(), extra].some((source) => source && test(source));

/** The events of the page that contain the text. Without any, that is all of them. */
export async function withText(
  storage: InboxStorage,
  page: Found[],
  text: string | TextTest | undefined,
): Promise<Found[]> {
  if (text === undefined) return page;
  // The hash in a payload that is not signed could be used to forge another.
  const [plain, guarded] =
    typeof text === 'string' ? [anywhere(text), outsideDigests(text)] : [text, text];
  const testOf = ({ provider, key }: LoadedEvent): TextTest =>
    isSignedUnlessSaid({ provider, key: key ?? '' }) ? plain : guarded;
  const loaded = [...(await storage.read(() => loadEvents(refsOf(page)))).values()];
  const found = new Set(refsOf(loaded.filter((row) => holdsText(row, testOf(row)))));

  // An event that was corrected has earlier bodies. Those of a batch hold other events too.
  const alone = new Map(
    loaded.filter((row) => !row.isBatched && !found.has(row.ref)).map((row) => [row.ref, row]),
  );
  for (const { ref, deliveryId } of await storage.read(() =>
    copyTable.select({ where: { ref: [...alone.keys()] } }),
  )) {
    if (deliveryId === alone.get(ref)?.deliveryId) continue;
    const delivery = await storage.read(() => loadDeliveryOf({ ref, deliveryId }));
    if (holdsText({ extra: null, delivery }, testOf(alone.get(ref) as LoadedEvent))) found.add(ref);
  }
  return page.filter(({ ref }) => found.has(ref));
}

/** All the selected events, oldest first, in pages that are not empty. */
export async function* matchesOf(
  storage: InboxStorage,
  selection: Selection,
  signal: AbortSignal | undefined,
): AsyncGenerator<Found[]> {
  for await (const page of pagesOf(storage, selection, {}, signal)) {
    const matches = await withText(storage, page, selection.text);
    if (matches.length > 0) yield matches;
  }
}
