import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareEvents } from './order.ts';

test('sequence wins over time', () => {
  const first = { sequence: 2, occurredAt: '2026-01-02T00:00:00Z' };
  const second = { sequence: 10, occurredAt: '2026-01-01T00:00:00Z' };
  expect([second, first].sort(compareEvents)).toEqual([first, second]);
});

test('times compare as instants, and an event without one goes last', () => {
  const inOrder = [
    { occurredAt: '2026-01-01T12:00:00+05:00' },
    { occurredAt: '2026-01-01T08:00:00Z' },
    { occurredAt: '2026-01-01T08:00:00.500Z' },
    {},
  ];
  expect(inOrder.toReversed().sort(compareEvents)).toEqual(inOrder);
  expect(compareEvents({}, {})).toBe(0);
});

test('what is finer than a millisecond counts', () => {
  const at = (fraction) => ({ occurredAt: `2026-01-01T08:00:00.${fraction}Z` });
  expect(compareEvents(at('000010'), at('000002'))).toBeGreaterThan(0);
});

test('the order is total, whichever events lack a sequence or a time', () => {
  const event = fc.record(
    {
      sequence: fc.integer({ min: 0, max: 2 }),
      occurredAt: fc.constantFrom('2026-01-01T10:01:00Z', '2026-01-01T10:02:00Z', 'unreadable'),
    },
    { requiredKeys: [] },
  );
  const isConsistent = (a, b, c) => {
    const [ab, ba, bc, ac] = [
      compareEvents(a, b),
      compareEvents(b, a),
      compareEvents(b, c),
      compareEvents(a, c),
    ].map(Math.sign);
    return ab + ba === 0 && (ab > 0 || bc > 0 || ac === Math.min(ab, bc));
  };
  fc.assert(fc.property(event, event, event, isConsistent), { seed: 9, numRuns: 2000 });
});
