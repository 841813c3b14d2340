import { isJsonObject } from '../lib/json.ts';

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
