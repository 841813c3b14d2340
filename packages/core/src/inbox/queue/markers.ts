// Whose `once` markers are whose, and when they go.
import type { Program } from '../../db/operations.ts';
import { markerOwnerOf, ownerFor } from '../../event/marker-key.ts';
import {
  DEFAULT_CONSUMER,
  type JobRow,
  jobTable,
  type LaneRow,
  type LogRow,
  logTable,
  markerTable,
} from '../tables.ts';

export const MARKED_COLUMNS = ['ref', 'key', 'isIdPrivate'] as const;

export type MarkedEvent = Pick<LogRow, (typeof MARKED_COLUMNS)[number]>;

/**
 * A key that quotes the payload stays out of the markers, and a tombstone that has lost that key can
 * still find them. Those of a store and of format 1 are under the key all the same. Stored: this
 * cannot change.
 */
export const markerOwnerOfEvent = ({ ref, key, isIdPrivate }: MarkedEvent): string =>
  isIdPrivate || key === null ? markerOwnerOf(ref) : key;

const ownersOf = (event: MarkedEvent): string[] => [
  ...new Set([markerOwnerOfEvent(event), event.key ?? markerOwnerOfEvent(event)]),
];

/** Deletes the markers of these events, and not of their subjects: one consumer's, or all. */
export function dropMarkers(events: MarkedEvent[], consumer?: string): Program {
  return dropOwned(events.flatMap(ownersOf), consumer);
}

/** Deletes the markers that these jobs' consumers have for their events and their subjects. */
export function* dropMarkersOf(jobs: JobRow[]): Program {
  for (const consumer of new Set(jobs.map((job) => job.consumer))) {
    const its = jobs.filter((job) => job.consumer === consumer);
    const subjects = its.flatMap(({ lane }) => (lane === null ? [] : markerOwnerOf(lane)));
    yield* dropOwned([...(yield* eventsOf(its)).flatMap(ownersOf), ...subjects], consumer);
  }
}

/** A subject's markers go with the last of its events and tombstones. */
export function* dropMarkersOfEmpty(lanes: Pick<LaneRow, 'lane'>[]): Program {
  const each = lanes.map(({ lane }) => ({ lane }));
  const left = yield* jobTable.select({ each, columns: ['lane'], order: ['consumer'], limit: 1 });
  const inUse = new Set(left.map(({ lane }) => lane));
  yield* dropOwned(each.flatMap(({ lane }) => (inUse.has(lane) ? [] : markerOwnerOf(lane))));
}

/** For lanes whose worker has died. An event that was erased while it ran may have left a marker. */
export function* dropMarkersOfErased(lanes: LaneRow[]): Program {
  const each = lanes.map(({ lane, consumer }) => ({ lane, consumer, state: 'erased' as const }));
  yield* dropMarkers(yield* eventsOf(yield* jobTable.select({ each, columns: ['ref'] })));
}

const eventsOf = (jobs: Pick<JobRow, 'ref'>[]): Program<MarkedEvent[]> =>
  logTable.select({ where: { ref: jobs.map(({ ref }) => ref) }, columns: MARKED_COLUMNS });

/** The markers whose names are one of these, `::` and more. The character after `:` is `;`. */
export function stepsOf(owners: string[]): Program<{ key: string }[]> {
  const each = owners.map((key) => ({ key: { from: `${key}::`, below: `${key}:;` } }));
  return markerTable.select({ each, columns: ['key'] });
}

/** With those of their steps. */
function* dropOwned(names: string[], consumer?: string): Program {
  const owners = names.map((name) => ownerFor(name, consumer ?? DEFAULT_CONSUMER));
  const steps = (yield* stepsOf(owners)).map(({ key }) => key);
  // The markers of named consumers lie among the default one's steps.
  const own = consumer === DEFAULT_CONSUMER ? steps.filter((key) => !key.includes('::@')) : steps;
  yield* markerTable.remove({ key: [...owners, ...own] });
}
