import { DAY_MS, HOUR_MS, MINUTE_MS } from '@hookonce/core/internal';
import type { TimeZone } from '../lib/time.ts';
import { totalOf } from './counts.ts';
import type { ScopedInbox } from './scoped-inbox.ts';

/** The spans that the chart can show. Every `labelEvery`-th period has a label. */
export const RANGES = {
  hour: { label: '1 hour', periodMs: 2 * MINUTE_MS, periods: 30, labelEvery: 5 },
  day: { label: '24 hours', periodMs: HOUR_MS, periods: 24, labelEvery: 4 },
  week: { label: '7 days', periodMs: 6 * HOUR_MS, periods: 28, labelEvery: 4 },
  month: { label: '30 days', periodMs: DAY_MS, periods: 30, labelEvery: 5 },
} as const;

export type Range = (typeof RANGES)[keyof typeof RANGES];

/** The events that arrived in one period, by what has become of them. */
export interface Period {
  since: Date;
  until: Date;
  isLabelled: boolean;
  arrived: number;
  unfinished: number;
  failed: number;
}

/** One short query at a time, so that it takes one connection and never holds SQLite for long. */
export async function arrivalsIn(
  range: Range,
  inbox: ScopedInbox,
  zone: TimeZone,
): Promise<Period[]> {
  const { periodMs, labelEvery } = range;
  const offsetMs = zone.offsetMs(Date.now());
  const current = Math.floor((Date.now() + offsetMs) / periodMs);
  // Long periods start by the clock, so one is an hour longer or shorter when that changes. Short
  // ones keep their length, so a repeated hour is there twice.
  const startOf = (period: number): Date =>
    new Date(periodMs > HOUR_MS ? zone.instantOf(period * periodMs) : period * periodMs - offsetMs);

  const periods: Period[] = [];
  for (let period = current - range.periods + 1; period <= current; period++) {
    const span = { since: startOf(period), until: startOf(period + 1) };
    const counts = await inbox.count(span);
    periods.push({
      ...span,
      isLabelled: period % labelEvery === 0,
      arrived: totalOf(counts),
      unfinished: counts.waiting + counts.running,
      failed: counts.failed,
    });
  }
  return periods;
}
