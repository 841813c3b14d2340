import { type EventOrKey, encodeKeyPart, keyOf } from '../event/key.ts';
import { aName, checkOptions } from '../lib/check-options.ts';
import { isJsonObject } from '../lib/json.ts';

export interface OnceOptions {
  /** Names one of several writes for the same event. Each step has a marker of its own. */
  step?: string;
}

/** The event's key, then `::` and the step, encoded as ids are. Stored: this cannot change. */
export function markerKey(event: EventOrKey, options: OnceOptions = {}): string {
  checkOptions('once()', options, { step: aName });
  const { step } = options;
  return keyOf(event) + (step === undefined ? '' : `::${encodeKeyPart(step)}`);
}

/**
 * Reads the answer to a marker's upsert. That statement always returns one row, so a `query` that
 * drops its rows cannot pass for "done before" and lose the event.
 */
export function isFirstMark(result: unknown): boolean {
  const rows = isJsonObject(result) ? result.rows : result;
  const row: unknown = Array.isArray(rows) ? rows[0] : undefined;
  if (isJsonObject(row) && row.repeats !== undefined) return Number(row.repeats) === 0;
  throw new TypeError(
    'Hookonce: the `query` of markOnce() must run the statement and return its rows, as an array ' +
      'of objects or as `{ rows }`.',
  );
}
