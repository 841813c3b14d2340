import { valueAt } from '../lib/json.ts';
import type { Field } from '../provider/provider.ts';
import type { HeaderMap } from '../request/headers.ts';
import type { JsonObject } from './event.ts';

export type FieldReader = (payload: JsonObject, headers: HeaderMap) => unknown;

const ISO_TIME = /^\d{4}-\d\d-\d\dT/;
const DIGITS = /^\d+$/;
// The last second of the year 9999.
const MAX_UNIX_SECONDS = 253_402_300_799;

export function fieldReader(field: Field | undefined): FieldReader {
  if (field === undefined) return () => undefined;
  if (typeof field === 'string') return valueAt(field);
  if (typeof field === 'object') {
    const name = field.header.toLowerCase();
    return (_payload, headers) => headers[name];
  }
  return (payload) => {
    try {
      return field(payload);
    } catch {
      // The function trusted a shape that this payload does not have.
      return undefined;
    }
  };
}

/** Larger numbers were rounded by the parser, so two of them could pass for one id. */
export function asName(value: unknown): string | undefined {
  if (typeof value === 'string') return value === '' ? undefined : value;
  return Number.isSafeInteger(value) ? String(value) : undefined;
}

export function asIsoTime(value: unknown): string | undefined {
  if (typeof value === 'string' && ISO_TIME.test(value)) {
    return Number.isNaN(Date.parse(value)) ? undefined : value;
  }
  const seconds = asNumber(value);
  if (seconds === undefined || seconds < 0 || seconds > MAX_UNIX_SECONDS) return undefined;
  return new Date(seconds * 1000).toISOString();
}

export function asNumber(value: unknown): number | undefined {
  const number = typeof value === 'string' && DIGITS.test(value) ? Number(value) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}
