// A store, and format 1, named an event's `once` markers by its key, even if that quotes the payload.
import type { Program } from '../../db/operations.ts';
import { withJobs } from '../queue/jobs.ts';
import { MARKED_COLUMNS, markerOwnerOfEvent, stepsOf } from '../queue/markers.ts';
import type { Clock, InboxStorage } from '../storage.ts';
import { logTable, markerTable } from '../tables.ts';

interface Renaming {
  ref: string;
  from: string;
  to: string;
}

const MAX_TRIES = 3;

/** Gives the markers of these events, whose ids are private, the names that new ones get. */
export async function renameOldMarkers(storage: InboxStorage, refs: string[]): Promise<void> {
  if (refs.length === 0) return;
  const renamings = await storage.read(() => renamingsOf(refs));
  for (let tries = 1; renamings.length > 0; tries++) {
    try {
      return await storage.write((now) => rename(renamings, now));
    } catch (error) {
      // A running handler has just written one of the new names.
      if (tries === MAX_TRIES || !storage.grouping.blamesAnItem(error)) throw error;
    }
  }
}

function* renamingsOf(ref: string[]): Program<Renaming[]> {
  const events = yield* logTable.select({ where: { ref }, columns: MARKED_COLUMNS });
  const byKey = new Map(events.flatMap((event) => (event.key ? [[event.key, event]] : [])));
  const keys = [...byKey.keys()];
  const markers = [
    ...(yield* markerTable.select({ where: { key: keys }, columns: ['key'] })),
    ...(yield* stepsOf(keys)),
  ];
  return markers.flatMap(({ key: from }) => {
    // A key without a tenant has two colons of its own, right after its namespace.
    const stepAt = from.indexOf('::', from.indexOf(':') + 1);
    const key = stepAt === -1 ? from : from.slice(0, stepAt);
    const event = byKey.get(key);
    return event
      ? { ref: event.ref, from, to: markerOwnerOfEvent(event) + from.slice(key.length) }
      : [];
  });
}

/** Under the locks that are held to delete markers, so that none comes back under its new name. */
function rename(renamings: Renaming[], now: Clock): Program {
  return withJobs([...new Set(renamings.map(({ ref }) => ref))], now, function* () {
    const where = { key: renamings.map(({ to }) => to) };
    const taken = new Set(
      (yield* markerTable.select({ where, columns: ['key'] })).map(({ key }) => key),
    );
    for (const { from, to } of renamings) {
      yield* taken.has(to)
        ? markerTable.remove({ key: from })
        : markerTable.update({ key: from }, { key: to });
    }
  });
}
