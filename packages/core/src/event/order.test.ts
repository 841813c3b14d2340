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
