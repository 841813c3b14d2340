// Where an erasure must look besides the events that it matches.
import type { Program } from '../../../db/operations.ts';
import { asBuffer } from '../../../lib/bytes.ts';
import { RecentSet } from '../../../lib/recent-set.ts';
import { isDamaged } from '../../encryption/unreadable.ts';
import { loadDeliveryOf, loadEvents } from '../../log/load.ts';
import { contentOf } from '../../log/rows.ts';
import type { InboxStorage } from '../../storage.ts';
import {
  copyTable,
  type DeliveryId,
  deliveryTable,
  formatTable,
  historyTable,
  logTable,
} from '../../tables.ts';
import { UNERASED } from '../filter.ts';
import type { Found } from '../find.ts';
import { pagesOf, refsOf } from '../scan.ts';
import type { TextTest } from '../text.ts';

// Shorter values, such as the number of a retry, can differ between two copies of an event.
const MIN_TELLING_LENGTH = 5;
const MAX_REMEMBERED = 100_000;

/** A batch can hold the text outside its events' payloads, and an error can quote it from elsewhere. */
export async function tracesOf(
  storage: InboxStorage,
  page: Found[],
  test: TextTest,
): Promise<{ bodies: DeliveryId[]; errors: { ref: string; id: number }[] }> {
  const attempts = await storage.read(() =>
    historyTable.select({ where: { ref: refsOf(page) }, columns: ['ref', 'id', 'error'] }),
  );
  return {
    bodies: await batchesWith(storage, page, test),
    errors: attempts.flatMap(({ ref, id, error }) => (error && test(error) ? { ref, id } : [])),
  };
}

async function batchesWith(
  storage: InboxStorage,
  page: Found[],
  test: TextTest,
): Promise<DeliveryId[]> {
  const ref = refsOf(page.filter(({ isBatched }) => isBatched));
  if (ref.length === 0) return [];
  const copies = await storage.read(() => copyTable.select({ where: { ref } }));
  const found: DeliveryId[] = [];
  // The size of a batch is not known, so they are loaded one by one.
  for (const [id, copy] of new Map(copies.map((each) => [each.deliveryId, each]))) {
    const body = (await storage.read(() => loadDeliveryOf(copy)))?.body;
    if (body && test((asBuffer(body) as Buffer).toString())) found.push(id);
  }
  return found;
}

/** Format 1 did not note which later batches repeated an event, so those are known by its values. */
export async function* earlierBatchesWith(
  storage: InboxStorage,
  jobs: Found[],
  signal: AbortSignal | undefined,
): AsyncGenerator<DeliveryId[]> {
  const batched = jobs.filter(({ isBatched }) => isBatched);
  if (batched.length === 0) return;
  const formats = await storage.read(() => formatTable.select({ where: { version: 2 } }));
  const belowUs = Math.max(0, ...formats.map(({ appliedUs }) => appliedUs));
  const old = batched.filter(({ receivedUs }) => receivedUs < belowUs);

  for (const namespace of new Set(old.map((job) => job.namespace))) {
    const its = old.filter((job) => job.namespace === namespace);
    const events = [...(await storage.read(() => loadEvents(refsOf(its)))).values()];
    // The values of a row that was changed are lost. A missing key can be supplied, so that fails.
    const whole = events.filter((event) => !isDamaged(event));
    const prints = whole.map((event) => valuesOf(contentOf(event).event.payload));
    const repeatsOne = (body: string): boolean => {
      const values = new Set(valuesIn(body));
      return prints.some((print) => print.length > 0 && print.every((value) => values.has(value)));
    };
    const { tenant, receivedUs: fromUs } = its[0] as Found;
    const later = { namespace, states: UNERASED, tenant, fromUs, belowUs };
    for await (const page of pagesOf(storage, later, {}, signal)) {
      yield await batchesWith(storage, page, repeatsOne);
    }
  }
}

function valuesOf(json: unknown): string[] {
  if (typeof json === 'object' && json !== null) return Object.values(json).flatMap(valuesOf);
  return String(json).length < MIN_TELLING_LENGTH ? [] : [String(json)];
}

function valuesIn(body: string): string[] {
  try {
    return valuesOf(JSON.parse(body));
  } catch {
    // A batch that came in a form.
    return [...new URLSearchParams(body).values()].flatMap((field) =>
      field === body ? [] : valuesIn(field),
    );
  }
}

/** Counts the events that an erasure leaves, but whose signed body it takes. */
export class Bystanders {
  readonly #erased = new RecentSet<string>(MAX_REMEMBERED);
  readonly #others = new RecentSet<string>(MAX_REMEMBERED);
  readonly #bodies = new RecentSet<DeliveryId>(MAX_REMEMBERED);
  count = 0;

  async add(storage: InboxStorage, jobs: Found[], bodies: DeliveryId[] = []): Promise<void> {
    const refs = refsOf(jobs);
    for (const ref of refs) {
      this.#erased.add(ref);
      if (this.#others.delete(ref)) this.count--;
    }
    if (bodies.length === 0 && !jobs.some(({ isBatched }) => isBatched)) return;

    const copies = await storage.read(() => copyTable.select({ where: { ref: refs } }));
    for (const id of [...bodies, ...copies.map(({ deliveryId }) => deliveryId)]) {
      if (this.#bodies.has(id)) continue;
      this.#bodies.add(id);
      for (const ref of await storage.read(() => signedBy(id))) {
        if (this.#erased.has(ref)) continue;
        this.#others.add(ref);
        this.count++;
      }
    }
  }
}

/** The events that run with this body, if it is still kept. */
function* signedBy(id: DeliveryId): Program<string[]> {
  const [delivery] = yield* deliveryTable.select({ where: { id }, columns: ['id', 'headers'] });
  if (!delivery?.headers) return [];
  const ref = refsOf(yield* copyTable.select({ where: { deliveryId: id }, columns: ['ref'] }));
  return refsOf(
    yield* logTable.select({ where: { ref }, filter: { deliveryId: id }, columns: ['ref'] }),
  );
}
