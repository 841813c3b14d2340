// An erased held delivery was never verified, so its key alone must keep nothing out: a forger
// chooses that. Its print stands for the key together with all that the event says.
import type { Program } from '../../db/operations.ts';
import type { WebhookEvent } from '../../event/event.ts';
import { withSortedKeys } from '../../lib/json.ts';
import { digestOf } from '../../lib/storable.ts';
import { heldTable } from '../tables.ts';
import { type Claim, nowUs } from './rows.ts';

/** The same however a sender or its API lays it out. */
export const sortedJsonOf = (payload: unknown): string => JSON.stringify(payload, withSortedKeys);

export const toClaim = ({ key, id, type, subject, payload }: WebhookEvent): Claim => ({
  ref: digestOf(key),
  id,
  type,
  subject,
  content: digestOf(sortedJsonOf(payload)),
});

export const printOf = ({ ref, type, subject, content }: Claim): string =>
  digestOf(JSON.stringify(['print', ref, type, subject, content]));

/** Those of the prints that an erasure has left. */
export function* erasedAmong(prints: string[]): Program<Set<string>> {
  const filter = { isErased: true, expiresUs: { above: nowUs() } };
  const rows = yield* heldTable.select({ where: { id: prints }, filter, columns: ['id'] });
  return new Set(rows.map(({ id }) => id));
}
