import type { Program } from '../../db/operations.ts';
import { keysIn } from '../../event/key.ts';
import { digestOf, toColumn } from '../../lib/storable.ts';
import { keptAmong } from '../held/rows.ts';
import { logTable } from '../tables.ts';
import type { Owner } from './owner.ts';

/** A key with a digest cannot be made from an id, and a tombstone may have lost its id. So both are tried. */
export function* knownIds({ namespace, tenant }: Owner, ids: string[]): Program<Set<string>> {
  const refOf = (id: string): string => digestOf(keysIn(namespace)(tenant ?? undefined, id));
  const digestOfId = (id: string): string => digestOf(toColumn(id));
  const refs = yield* keptAmong(ids.map(refOf));
  const rows = yield* logTable.select({
    where: { idDigest: ids.map(digestOfId) },
    filter: { namespace: toColumn(namespace), tenant: tenant ? toColumn(tenant) : null },
    columns: ['idDigest'],
  });
  const digests = new Set(rows.map(({ idDigest }) => idDigest));
  return new Set(ids.filter((id) => refs.has(refOf(id)) || digests.has(digestOfId(id))));
}
