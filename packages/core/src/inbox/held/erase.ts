// An erasure takes the held deliveries that match too, or a recheck would bring them back.
import { unescape as percentDecode } from 'node:querystring';
import type { Program } from '../../db/operations.ts';
import { encodeKeyPart } from '../../event/key.ts';
import { isJsonObject } from '../../lib/json.ts';
import { toUs } from '../../lib/microseconds.ts';
import { digestOf } from '../../lib/storable.ts';
import { FILTER_RULES, type InboxFilter, toSelection } from '../admin/filter.ts';
import { asWhole } from '../admin/text.ts';
import { isDamaged } from '../encryption/unreadable.ts';
import type { InboxStorage } from '../storage.ts';
import { type HeldRow, heldTable } from '../tables.ts';
import { printOf, sortedJsonOf } from './prints.ts';
import { type Claim, type Held, heldIn } from './rows.ts';
import { type Listed, listHeld, loadHeld } from './scan.ts';

interface HeldTarget extends Pick<Listed, 'id' | 'namespace' | 'tenant'> {
  /** Of those of its events that match. The others of a batch may still be recovered. */
  prints: string[];
}

const BY_CONTENT = ['text', 'key', 'ref', 'id', 'subject', 'type'];
const BY_ARRIVAL = ['namespace', 'tenant', 'since', 'until'];
// The other fields of a filter, such as `state` and `cause`. A held delivery matches none of them.
const ABOUT_WORK = Object.keys(FILTER_RULES).filter(
  (name) => ![...BY_CONTENT, ...BY_ARRIVAL].includes(name),
);
// As far back as any of the API clients reaches.
const PRINT_KEPT_MS = 90 * 24 * 60 * 60 * 1000;

export async function heldTargetsOf(
  storage: InboxStorage,
  filter: InboxFilter,
  signal: AbortSignal | undefined,
): Promise<HeldTarget[]> {
  if (ABOUT_WORK.some((name) => name in filter)) return [];
  const { namespace, tenant, fromUs, belowUs } = toSelection(filter);
  const heldUs = { from: fromUs, below: belowUs };
  const isByContent = BY_CONTENT.some((name) => name in filter);
  const { matches, meantIn } = testsOf(filter);

  const targets: HeldTarget[] = [];
  const add = ({ id, namespace, tenant }: Listed, claims: Claim[]) =>
    targets.push({ id, namespace, tenant, prints: claims.map(printOf) });
  const where = { namespace, tenant: tenant === null ? '' : tenant, heldUs };
  for await (const listed of listHeld(storage, where)) {
    signal?.throwIfAborted();
    for await (const rows of loadHeld(storage, listed)) {
      for (const row of rows) {
        // A row that was changed can never pass. One whose key is missing throws here, and says so,
        // unless the filter needs nothing of its content.
        const isLost = isByContent ? isDamaged(row) : row.unreadable;
        const held = isLost ? undefined : heldIn(row);
        if (!held || matches(held)) add(row, held ? meantIn(held) : []);
      }
    }
  }
  return targets;
}

function testsOf(filter: InboxFilter): {
  matches(held: Held): boolean;
  meantIn(held: Held): Claim[];
} {
  const { text, key, id, subject, type } = filter;
  const { ref } = toSelection(filter);
  const wanted = Object.entries({ ref, id, subject, type }).filter(
    ([, value]) => value !== undefined,
  );
  const isMeant = (claim: Claim): boolean =>
    wanted.every(([name, value]) => claim[name as keyof Claim] === value);

  const [keysNamespace, keysTenant, keysId] = key?.split(':') ?? [];
  const names = [id, subject, type, keysId && percentDecode(keysId)].flatMap((name) =>
    name ? asWhole(name) : [],
  );
  /** What could not be read is known only by the words in it. A `ref` is no word. */
  function mentions({ namespace, tenant = '', rawBody, headers }: Held): boolean {
    const isOwner =
      keysNamespace === encodeKeyPart(namespace) && keysTenant === encodeKeyPart(tenant);
    if (key === undefined ? ref !== undefined : !isOwner) return false;
    const sources = [rawBody.toString(), ...Object.values(headers)];
    return names.every((holds) => sources.some((source) => source && holds(source)));
  }

  const holdsText = text === undefined ? undefined : asWhole(text);
  const matches = (held: Held): boolean =>
    (wanted.length === 0 || held.claims.some(isMeant) || (!held.isReadable && mentions(held))) &&
    (!holdsText || textsOf(held).some(holdsText));

  function meantIn({ claims, rawBody }: Held): Claim[] {
    if (!holdsText) return claims.filter(isMeant);
    const contents = new Set(payloadsIn(rawBody).filter(holdsText).map(digestOf));
    return claims
      .filter(isMeant)
      .filter(
        ({ id, subject = '', content }) => contents.has(content) || [id, subject].some(holdsText),
      );
  }
  return { matches, meantIn };
}

/** An erasure knows no provider, so it tries the body, and the items of the lists at its top. */
function payloadsIn(rawBody: Buffer): string[] {
  try {
    const body = JSON.parse(new TextDecoder().decode(rawBody));
    const items = [body, ...Object.values(body)].filter(Array.isArray).flat();
    return [body, ...items.filter(isJsonObject)].map(sortedJsonOf);
  } catch {
    return [];
  }
}

/** An id or a subject may have come in a header. */
const textsOf = ({ rawBody, claims }: Held): string[] => [
  rawBody.toString(),
  ...claims.flatMap(({ id, subject = '' }) => [id, subject]),
];

const KEPT = ['id', 'likeness', 'namespace', 'tenant', 'heldUs', 'expiresUs', 'met'] as const;

/**
 * An empty row stays until it expires. It keeps retries from being held, and tells a recheck that is
 * under way. Each print gets such a row too. Resolves to how many deliveries it has erased.
 */
export function* eraseHeld(id: string[], prints: Record<string, string[]>): Program<number> {
  const rows = yield* heldTable.select({
    where: { id },
    filter: { isErased: false },
    columns: KEPT,
    order: ['id'],
    lock: 'wait',
  });
  yield* heldTable.remove({ id: rows.map((row) => row.id) });
  const empty = { isSigned: false, isErased: true, bytes: 0, body: Buffer.alloc(0) };
  yield* heldTable.add(rows.map((row) => ({ ...row, ...empty })));

  const printed = new Map<string, HeldRow>();
  for (const row of rows) {
    const expiresUs = row.heldUs + toUs(PRINT_KEPT_MS);
    for (const id of prints[row.id] ?? []) {
      printed.set(id, { ...row, ...empty, id, likeness: id, expiresUs });
    }
  }
  yield* heldTable.put([...printed.values()]);
  return rows.length;
}
