import { digestOf } from '../../lib/storable.ts';
import type { InboxFilter } from '../admin/filter.ts';
import { nameOfConsumer } from '../consumer-names.ts';

export type ProblemKind =
  | 'failed'
  | 'retrying'
  | 'no_worker'
  | 'backlog'
  | 'forgotten_pause'
  | 'refused'
  | 'held'
  | 'ignored'
  | 'quiet'
  | 'database_down';

/** Something that is wrong with an inbox. It holds no payload, and no text of an error. */
export interface InboxProblem {
  /** The same for as long as the problem lasts, also if it changes its kind. */
  key: string;
  kind: ProblemKind;
  /** Whether events stay unhandled until somebody acts. */
  isUrgent: boolean;
  /** Only `database_down` has none. */
  namespace: string | undefined;
  consumer: string | undefined;
  tenant: string | undefined;
  /** How many events or deliveries it is about. */
  count: number;
  since: Date;
  /** This, `detail` and `advice` are plain text, with backticks around code. */
  title: string;
  detail: string;
  advice: string;
  /** Its events, for `list`, `replay` or `dismiss`. Absent where it is not about kept events. */
  filter: InboxFilter | undefined;
}

/** Whose problem it is, as the tables name them. */
export interface Owner {
  namespace: string;
  consumer?: string | undefined;
  tenant?: string | null | undefined;
}

type Description = Omit<InboxProblem, 'key' | 'filter' | keyof Owner> & {
  /** What tells it from its owner's other problems. */
  identity: (string | null)[];
  /** Which of its owner's events it is about. */
  events?: InboxFilter;
};

/** So many of one sort are told apart. One outage must not page once for each of 10,000 tenants. */
const MAX_APART = 20;

export function problemOf(owner: Owner, { identity, events, ...rest }: Description): InboxProblem {
  const { namespace, tenant } = owner;
  const consumer = owner.consumer === undefined ? undefined : nameOfConsumer(owner.consumer);
  const scope = {
    namespace,
    ...(consumer !== undefined && { consumer }),
    ...(tenant !== undefined && { tenant }),
  };
  return {
    key: `${identity[0]}:${digestOf(JSON.stringify([scope, identity]))}`,
    namespace,
    consumer,
    tenant: tenant ?? undefined,
    ...rest,
    filter: events && { ...scope, ...events },
  };
}

export const byUrgency = (a: InboxProblem, b: InboxProblem): number =>
  Number(b.isUrgent) - Number(a.isUrgent) ||
  a.since.getTime() - b.since.getTime() ||
  (a.key < b.key ? -1 : 1);

/** The first few problems, and one that stands for all the others. */
export function withRestAsOne(
  problems: InboxProblem[],
  owner: Owner,
  sort: string,
  titleOf: (others: number) => string,
): InboxProblem[] {
  const rest = problems.toSorted(byUrgency);
  const apart = rest.splice(0, MAX_APART);
  const [first] = rest;
  if (!first) return apart;
  const { kind, isUrgent, since, advice } = first;
  const count = rest.reduce((sum, each) => sum + each.count, 0);
  const told = { title: titleOf(rest.length), detail: 'Each is listed once the others are over.' };
  const identity = ['more', sort];
  return [...apart, problemOf(owner, { identity, kind, isUrgent, count, since, advice, ...told })];
}
