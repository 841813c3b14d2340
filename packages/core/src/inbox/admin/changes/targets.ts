// What a change would touch, a page at a time, oldest first.
import { compareBy } from '../../../db/operations.ts';
import { toUs } from '../../../lib/microseconds.ts';
import { heldTargetsOf } from '../../held/erase.ts';
import type { InboxStorage } from '../../storage.ts';
import { type DeliveryId, type JobRow, STATES, targetTable } from '../../tables.ts';
import { type InboxFilter, toSelection } from '../filter.ts';
import type { Found, Position } from '../find.ts';
import { pagesOf, refsOf } from '../scan.ts';
import { withText } from '../search.ts';
import { anywhere, asWhole, type TextTest } from '../text.ts';
import { type ChangeKind, EFFECTS, isReplayable } from './effects.ts';
import { earlierBatchesWith, tracesOf } from './traces.ts';

/** A page as it is stored. */
export interface Targets {
  /** By `jobIdOf`. */
  jobs: string[];
  /** The last event that was looked at. */
  end?: Pick<Position, 'receivedUs' | 'ref'>;
  /** An erasure also removes these, and leaves their events. */
  bodies?: DeliveryId[];
  errors?: { ref: string; id: number }[];
  /** The refs of the events whose id holds the text, so that their tombstones cannot keep it. */
  quoting?: string[];
  /** The ids of the held deliveries that an erasure takes. */
  held?: string[];
  /** The prints that each of those leaves, by its id. */
  prints?: Record<string, string[]>;
}

export interface Page extends Omit<Targets, 'jobs'> {
  jobs: Found[];
}

export const jobIdOf = ({ ref, consumer }: Pick<JobRow, 'ref' | 'consumer'>): string =>
  `${ref} ${consumer}`;

export const refIn = (jobId: string): string => jobId.slice(0, jobId.indexOf(' '));

// With any other field, the filter is about some of the events that hold the text, and not about the text.
const SCOPE = ['text', 'namespace', 'tenant', 'since', 'until'];

const HELD_PER_PAGE = 250;

export async function* targetsOf(
  storage: InboxStorage,
  kind: ChangeKind,
  filter: InboxFilter,
  signal: AbortSignal | undefined,
): AsyncGenerator<Page> {
  const text = kind === 'erase' ? filter.text?.trim() : undefined;
  const [word, part] = text === undefined ? [] : [asWhole(text), anywhere(text)];
  const isAboutText = word && Object.keys(filter).every((name) => SCOPE.includes(name));
  // The tombstone of an earlier erasure can have the text in its id.
  const selection = toSelection(filter, isAboutText ? STATES : EFFECTS[kind].states);
  const isNamed = ['key', 'ref', 'id', 'subject'].some((name) => name in filter);
  // These are looked for first, since a recheck can move one from here to the events.
  const held = kind === 'erase' ? await heldTargetsOf(storage, filter, signal) : [];
  let first: Found | undefined;

  for await (const page of wholeEvents(pagesOf(storage, selection, {}, signal))) {
    const live = page.filter(({ state }) => state !== 'erased');
    let jobs = await withText(storage, live, word ?? filter.text);
    if (word) jobs = withNamed(live, jobs, word);
    if (kind === 'replay') jobs = jobs.filter((job) => isReplayable(job, toUs(Date.now())));
    first ??= jobs[0];
    if (first && mayBeAmbiguous(kind, filter)) checkOneOwner(kind, filter, first, jobs);

    // These go first. If the erasure stops in between, the next one must still find the events.
    if (kind === 'erase' && isNamed) {
      for await (const bodies of earlierBatchesWith(storage, jobs, signal)) {
        yield { jobs: [], bodies };
      }
    }

    const { receivedUs, ref } = page.at(-1) as Found;
    const traces = isAboutText && (await tracesOf(storage, live, word));
    // An id joins its parts with hyphens and dots, so no word in it stands alone.
    const tombstones = [...jobs, ...page.filter(({ state }) => state === 'erased')];
    const quoting = refsOf(tombstones.filter(({ id }) => id !== null && part?.(id)));
    yield { jobs, end: { receivedUs, ref }, quoting, ...traces };
  }

  const tenants = new Set([...held, ...(first ? [first] : [])].map(({ tenant }) => tenant ?? ''));
  if (tenants.size > 1 && mayBeAmbiguous(kind, filter)) throw ambiguous(kind, filter, 'tenant');
  while (held.length > 0) {
    const prints = Object.fromEntries(
      held.splice(0, HELD_PER_PAGE).map((each) => [each.id, each.prints]),
    );
    yield { jobs: [], held: Object.keys(prints), prints };
  }
}

/** Adds the events whose id or subject holds the word, which may have come in a header. */
function withNamed(page: Found[], found: Found[], word: TextTest): Found[] {
  const refs = new Set(refsOf(found));
  return page.filter(
    ({ ref, id, subject }) => refs.has(ref) || [id, subject].some((name) => name && word(name)),
  );
}

/** Tenants and providers choose their ids apart, so two of them can have the same. */
export const mayBeAmbiguous = (kind: ChangeKind, filter: InboxFilter): boolean =>
  kind !== 'replay' && ('subject' in filter || 'id' in filter);

function checkOneOwner(kind: ChangeKind, filter: InboxFilter, first: Found, jobs: Found[]): void {
  const differ = (name: 'tenant' | 'provider' | 'namespace'): boolean =>
    jobs.some((job) => job[name] !== first[name]);
  if (differ('tenant')) throw ambiguous(kind, filter, 'tenant');
  if (differ('provider') && differ('namespace')) throw ambiguous(kind, filter, 'provider');
}

function ambiguous(kind: ChangeKind, filter: InboxFilter, owners: 'tenant' | 'provider'): Error {
  const missing =
    owners === 'tenant' ? '`tenant`, which is null for events without one' : '`namespace`';
  const message =
    `Hookonce: ${kind}() changed nothing, because more than one ${owners} has this ` +
    `${'subject' in filter ? 'subject' : 'id'}. Add ${missing}.`;
  return Object.assign(new RangeError(message), { code: 'HOOKONCE_AMBIGUOUS_FILTER' });
}

/** The jobs of one event come one after another. This keeps them in one page. */
async function* wholeEvents(pages: AsyncIterable<Found[]>): AsyncGenerator<Found[]> {
  let held: Found[] = [];
  for await (const page of pages) {
    const rest = page.filter(({ ref }) => ref === held.at(-1)?.ref);
    held.push(...rest);
    if (rest.length === page.length) continue;
    if (held.length > 0) yield held;
    held = page.slice(rest.length);
  }
  if (held.length > 0) yield held;
}

async function readTargets(
  storage: InboxStorage,
  planId: string,
  page: number,
): Promise<Targets | undefined> {
  const [row] = await storage.read(() => targetTable.select({ where: { planId, page } }));
  return row && JSON.parse(row.targets);
}

const byArrival = compareBy<NonNullable<Targets['end']>>(['receivedUs', 'ref']);

/** The pages without the jobs of an earlier plan. Both are in order, so neither is held whole. */
export async function* withoutPlanned(
  storage: InboxStorage,
  planId: string,
  pages: AsyncIterable<Page>,
): AsyncGenerator<Page> {
  let number = 0;
  let planned = await readTargets(storage, planId, number);
  for await (const page of pages) {
    while (planned && page.end) {
      const known = new Set(planned.jobs);
      page.jobs = page.jobs.filter((job) => !known.has(jobIdOf(job)));
      if (planned.end && byArrival(planned.end, page.end) >= 0) break;
      planned = await readTargets(storage, planId, ++number);
    }
    yield page;
  }
}
