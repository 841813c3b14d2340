import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bindKey, keyOf, keysIn } from './key.ts';

const joinKey = (namespace, tenant, id) => keysIn(namespace)(tenant, id);

// Users' stores hold these. A change here makes every finished event run again.
test.each([
  [['signclad', undefined, 'evt_01-a.b'], 'signclad::evt_01-a.b'],
  [['shop', 'acme', '42'], 'shop:acme:42'],
  [['a:b', 'c d', '%~\0'], 'a%3Ab:c%20d:%25%7E%00'],
  [['n', undefined, 'é✍🖋'], 'n::%E9%u270D%uD83D%uDD8B'],
  [['n', undefined, 'x'.repeat(128)], `n::${'x'.repeat(128)}`],
  [['n', undefined, 'x'.repeat(129)], 'n::~PJqBudGSEc6ERnfqpztEoN4dVd4OsjqGQASBxfwGp3I'],
])('the stored encoding, version 1: case %#', (parts, key) => {
  expect(joinKey(...parts)).toBe(key);
});

test('the stored encoding of a key that is bound to its content', () => {
  expect(bindKey('n::1', 'push', '{"a":1}')).toBe(
    'n::1:3zVCLXNSfwx7DrqJyogJZHQkhopTVtAC897L-ug_GEU',
  );
});

test('different triples give different keys, all short and printable', () => {
  const unit = fc.constantFrom(':', '%', '3A', '~', 'u', '\0', '\ud800', '\ud801', 'x'.repeat(70));
  const part = fc.string({ unit, minLength: 1, maxLength: 3 });
  const triples = fc.sample(fc.tuple(part, fc.option(part, { nil: undefined }), part), {
    seed: 7,
    numRuns: 5000,
  });
  const keys = triples.map((triple) => keyOf(bindKey(joinKey(...triple), 'type', '{}')));
  expect(new Set(keys).size).toBe(new Set(triples.map((each) => JSON.stringify(each))).size);
  expect(keys.filter((key) => !/^[!-~]{1,512}$/.test(key))).toEqual([]);
});

test.each(['evt_1', '', undefined, {}, { key: 'a::b\0' }])('keyOf refuses %j', (given) => {
  expect(() => keyOf(given)).toThrow('an event or its `key`');
});
