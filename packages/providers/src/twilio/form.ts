import type { BodyFormat } from '@hookonce/core';
import { checkPieces } from '../shared/form-limit.ts';

// The signed body says which it is. `Content-Type` is not signed.
export const isJson = (body: Buffer): boolean => /^\s*[{[]/.test(body.toString('utf8', 0, 64));

/** The fields in the order that Twilio signs them. The order and repeats of values are not signed. */
export function fieldsOf(body: Buffer): [name: string, values: string[]][] {
  checkPieces(body, '&');
  const fields = new Map<string, Set<string>>();
  for (const [name, value] of new URLSearchParams(body.toString())) {
    fields.set(name, (fields.get(name) ?? new Set<string>()).add(value));
  }
  return [...fields.keys()].sort().map((name) => [name, [...(fields.get(name) ?? [])].sort()]);
}

/** A form becomes an object of text, with a list for a name that has several values. */
export const format: BodyFormat = {
  unwrap(body) {
    if (isJson(body)) return undefined;
    const entries = fieldsOf(body).map(([name, values]) => [
      name,
      values.length > 1 ? values : values[0],
    ]);
    return JSON.stringify(Object.fromEntries(entries));
  },
  wrap(json) {
    const pairs = Object.entries(JSON.parse(json)).flatMap(([name, values]) =>
      [values].flat().map((value): [string, string] => [name, String(value)]),
    );
    return {
      body: new URLSearchParams(pairs).toString(),
      contentType: 'application/x-www-form-urlencoded',
    };
  },
};
