import fc from 'fast-check';
import { expect, it } from 'vitest';
import { derivedId, firstOf } from './derived-id.ts';

const idOf = derivedId(['a'], ['b', 'c']);

it('escapes its separator, and keeps the place of an absent field', () => {
  expect(idOf({ a: 'x/%', b: null, c: 7 })).toBe('x%2F%25//7');
});

it('gives different fields different ids', () => {
  const part = fc.string({ unit: fc.constantFrom('/', '%', '2F', '25'), maxLength: 2 });
  const fields = fc.record({ a: part.filter(Boolean), b: part, c: part });
  const all = fc.uniqueArray(fields, { selector: (one) => JSON.stringify(one), minLength: 200 });
  fc.assert(
    fc.property(all, (payloads) => new Set(payloads.map(idOf)).size === payloads.length),
    { seed: 1, numRuns: 20 },
  );
});

it.each([{}, { a: '' }, { a: null }, { a: 2 ** 53 }, { a: 'x', b: {} }, { a: 'x', c: 1.5 }])(
  'gives no id for %j',
  (payload) => expect(idOf(payload)).toBeUndefined(),
);

it('finds the first path that holds a value, zero included', () => {
  expect(firstOf('a', 'b.c', 'd', 'e')({ a: null, b: { c: '' }, d: 0, e: 1 })).toBe(0);
});
