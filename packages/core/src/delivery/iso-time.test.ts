import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toIsoTime } from './iso-time.ts';

test('it agrees with toISOString, within a day and across days', () => {
  const times = fc.oneof(
    fc.double({ min: 0, max: 253_402_300_799_000, noNaN: true }),
    fc.integer({ min: 1_790_000_000_000, max: 1_790_200_000_000 }),
  );
  for (const ms of fc.sample(times, { seed: 5, numRuns: 3000 })) {
    expect(toIsoTime(ms)).toBe(new Date(ms).toISOString());
  }
});
