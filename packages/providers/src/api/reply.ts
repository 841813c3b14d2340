import type { JsonObject } from '@hookonce/core';
import { isJsonObject, valueAt } from '@hookonce/core/internal';
import type { ApiError, Fail } from './error.ts';

/** What a part of a reply must be. */
interface Shape<Value> {
  expected: string;
  accepts(value: unknown): value is Value;
}

const shape = <Value>(expected: string, accepts: (value: unknown) => boolean): Shape<Value> =>
  ({ expected, accepts }) as Shape<Value>;

export const text: Shape<string> = shape('text', (value) => typeof value === 'string' && !!value);
export const flag: Shape<boolean> = shape('true or false', (value) => typeof value === 'boolean');
export const number: Shape<number> = shape('a number', Number.isFinite);
export const object: Shape<JsonObject> = shape('an object', isJsonObject);
export const objects: Shape<JsonObject[]> = shape(
  'a list of objects',
  (value) => Array.isArray(value) && value.every(isJsonObject),
);
export const time: Shape<string> = shape(
  'an ISO 8601 time',
  (value) => typeof value === 'string' && /^\d{4}-/.test(value) && !Number.isNaN(Date.parse(value)),
);

export const optional = <Value>({
  expected,
  accepts,
}: Shape<Value>): Shape<Value | null | undefined> =>
  shape(
    `${expected} or absent`,
    (value) => value === undefined || value === null || accepts(value),
  );

/** A whole reply. Whatever a client reads from it is checked, so another shape never passes for empty. */
export class Reply {
  readonly status: number;
  readonly headers: Headers;
  readonly bytes: Buffer;
  /** Whether it came from another origin than that of `baseUrl`. */
  readonly isForeign: boolean;
  readonly #fail: Fail;
  #json: unknown;

  constructor({ status, headers }: Response, bytes: Buffer, fail: Fail, isForeign: boolean) {
    this.status = status;
    this.headers = headers;
    this.bytes = bytes;
    this.isForeign = isForeign;
    this.#fail = fail;
  }

  get json(): unknown {
    try {
      this.#json ??= JSON.parse(new TextDecoder().decode(this.bytes));
    } catch {
      // The parser's message quotes the reply.
      throw this.invalid('is not JSON');
    }
    return this.#json;
  }

  /** The value at a dotted path of the JSON, or of a part of it. An empty path is the whole. */
  read<Value>(path: string, { expected, accepts }: Shape<Value>, from: unknown = this.json): Value {
    const value = path ? valueAt(path)(from) : from;
    if (accepts(value)) return value;
    throw this.invalid(path ? `has no \`${path}\` that is ${expected}` : `is not ${expected}`);
  }

  /** `what` completes "a reply that ...". */
  invalid(what: string): ApiError {
    return this.#fail('api_reply_invalid', `got a reply that ${what}.`, this.status);
  }
}
