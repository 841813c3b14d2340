import { type JsonObject, valueAt } from '../lib/json.ts';
import { type HeaderMap, singleValue } from '../request/headers.ts';

/** Where a value lives: a dotted path in the payload, an unsigned header, or a function. */
export type Field<Payload = JsonObject> =
  string | { header: string } | ((payload: Payload) => unknown);

/** What a field's function threw: it trusted a shape that this payload does not have. */
export class FailedRead {
  readonly cause: unknown;

  constructor(cause: unknown) {
    this.cause = cause;
  }
}

const DIGITS = /^\d+$/;

/** Returns a reader that never throws. It gives a `FailedRead`, which is no name or number. */
export function fieldReader(
  field: Field | undefined,
): (payload: JsonObject, headers: HeaderMap) => unknown {
  if (field === undefined) return () => undefined;
  if (typeof field === 'string') return valueAt(field);
  if (isHeader(field)) {
    const name = field.header.toLowerCase();
    return (_payload, headers) => singleValue(headers[name]);
  }
  return (payload) => {
    try {
      return field(payload);
    } catch (cause) {
      return new FailedRead(cause);
    }
  };
}

export function isHeader(field: Field | undefined): field is { header: string } {
  return typeof field === 'object';
}

/** Larger numbers were rounded by the parser, so two of them could pass for one id. */
export function asName(value: unknown): string | undefined {
  if (typeof value === 'string') return value === '' ? undefined : value;
  return Number.isSafeInteger(value) ? String(value) : undefined;
}

export function asNumber(value: unknown): number | undefined {
  const number = typeof value === 'string' && DIGITS.test(value) ? Number(value) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}
