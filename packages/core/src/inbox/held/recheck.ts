// The events are committed first, and their held copies removed afterwards. A copy that is left in
// between is a duplicate the next time, so any number of processes may do this, and die in it.

import { DEFAULT_CALL_TIMEOUT_MS } from '../../db/group-commit.ts';
import type { Program, Where } from '../../db/operations.ts';
import { toUs } from '../../lib/microseconds.ts';
import { nextTurn } from '../../lib/next-turn.ts';
import { isDamaged } from '../encryption/unreadable.ts';
import type { Accept } from '../log/accept.ts';
import { withoutBody } from '../log/shared-bodies.ts';
import { type Retention, retentionFor } from '../retention.ts';
import type { Arrival, InboxStorage } from '../storage.ts';
import { type HeldRow, heldTable } from '../tables.ts';
import { erasedAmong } from './prints.ts';
import { columnsOf, heldIn, keptAmong, markOfCheck, nowUs, stillHeld, withMet } from './rows.ts';
import { type Listed, type Loaded, listHeld, loadHeld } from './scan.ts';
import { type Check, REFUSED, type Verdict, verifyHeld } from './verify.ts';

export interface Rechecking {
  storage: InboxStorage;
  retention: Retention;
  accept: Accept;
  erase(ref: string): Promise<unknown>;
}

interface Checked extends Verdict {
  row: Loaded;
  known: string[];
}

const SLICE_MS = 5;

/** Rechecks a tenant's deliveries that were held before a time, and resolves to how many events are new. */
export async function recheck(
  rechecking: Rechecking,
  check: Check,
  beforeUs: number,
  isDue: (row: Listed) => boolean,
): Promise<number> {
  const { storage, retention } = rechecking;
  const owner = { namespace: check.endpoint.namespace, tenant: check.tenant };
  const keptMs = retentionFor(retention, owner);
  if (typeof keptMs !== 'number') throw keptMs;
  // The retention may have become shorter, and the event of an older copy may be pruned.
  const recent = () => ({ from: Math.max(0, nowUs() - toUs(keptMs)) });
  const mark = markOfCheck(check.endpoint, check.keys);

  let accepted = 0;
  const where = { ...columnsOf(owner), heldUs: { ...recent(), below: beforeUs } };
  for await (const listed of listHeld(storage, where)) {
    for await (const rows of loadHeld(storage, listed.filter(isDue))) {
      const page = await verifyAll(rows, check);
      const added = await addEvents(rechecking, page, { heldUs: recent() });
      const erased = await storage.write(() => settle(page, mark));
      for (const [id, refs] of added) {
        if (!erased.has(id)) accepted += refs.length;
        // An erasure took the held copy just before its events were committed.
        else for (const ref of refs) await rechecking.erase(ref);
      }
    }
  }
  return accepted;
}

async function verifyAll(rows: Loaded[], check: Check): Promise<Checked[]> {
  const page: Checked[] = [];
  let pauseAt = performance.now() + SLICE_MS;
  for (const row of rows) {
    // A row that was changed can never pass. One whose key is missing throws here, and says so.
    const held = isDamaged(row) ? undefined : heldIn(row);
    page.push({
      row,
      known: held?.known ?? [],
      ...(held ? await verifyHeld(held, check) : REFUSED),
    });
    if (performance.now() < pauseAt) continue;
    await nextTurn();
    pauseAt = performance.now() + SLICE_MS;
  }
  return page;
}

/** Resolves to the refs of the new events, by the id of the row that held them. */
async function addEvents(
  { storage, accept }: Rechecking,
  page: Checked[],
  recent: Where<HeldRow>,
): Promise<Map<string, string[]>> {
  const passed = page.filter(({ arrival }) => arrival?.events.length);
  if (passed.length === 0) return new Map();
  // Read again, since a serverless host may have frozen this process for days since the first time.
  const { ids, kept, erased } = await storage.read(function* () {
    const where = { id: passed.map(({ row }) => row.id) };
    const filter = { ...stillHeld(), ...recent };
    const rows = yield* heldTable.select({ where, filter, columns: ['id'] });
    const kept = yield* keptAmong(passed.flatMap(({ known }) => known));
    const erased = yield* erasedAmong(passed.flatMap(({ prints = [] }) => prints));
    return { ids: new Set(rows.map(({ id }) => id)), kept, erased };
  });

  const arrivals = new Map<string, Arrival>();
  for (const { row, arrival, known, prints = [] } of passed) {
    if (!arrival || !ids.has(row.id)) continue;
    const gone = arrival.events.filter((_, place) => erased.has(prints[place] as string));
    const duplicates = new Set([...known, ...gone.map(({ ref }) => ref)]);
    const events = arrival.events.filter(({ ref }) => !duplicates.has(ref));
    const batch = arrival.batch.filter((ref) => !duplicates.has(ref) || kept.has(ref));
    const rest = { ...arrival, events, batch };
    if (events.length > 0) arrivals.set(row.id, gone.length > 0 ? withoutBody(rest) : rest);
  }
  if (arrivals.size === 0) return new Map();
  const queued = await accept([...arrivals.values()], DEFAULT_CALL_TIMEOUT_MS);
  return new Map(
    [...arrivals].map(([id, { events }], index) => [
      id,
      events.filter((_, place) => queued[index]?.[place]).map(({ ref }) => ref),
    ]),
  );
}

/** Removes the spent rows and marks the others. Resolves to the ids of those that have been erased. */
function* settle(page: Checked[], mark: string): Program<Set<string>> {
  const idsOf = (some: Checked[]): string[] => some.map(({ row }) => row.id);
  const rows = yield* heldTable.select({
    where: { id: idsOf(page) },
    filter: { isErased: false },
    columns: ['id', 'met'],
    order: ['id'],
    lock: 'wait',
  });
  const locked = new Set(rows.map(({ id }) => id));
  const own = page.filter(({ row }) => locked.has(row.id));
  yield* heldTable.remove({ id: idsOf(own.filter(({ isSpent }) => isSpent)) });
  yield* heldTable.update(
    { id: idsOf(own.filter(({ isSigned }) => isSigned)) },
    { isSigned: true },
  );
  for (const met of new Set(rows.map((row) => row.met))) {
    const id = rows.filter((row) => row.met === met).map((row) => row.id);
    if (withMet(met, mark) !== met) yield* heldTable.update({ id }, { met: withMet(met, mark) });
  }

  const where = { id: idsOf(page).filter((id) => !locked.has(id)) };
  const erased = yield* heldTable.select({ where, filter: { isErased: true }, columns: ['id'] });
  return new Set(erased.map(({ id }) => id));
}
