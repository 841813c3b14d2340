// Counts and times, as people read them.

export const MINUTE_MS: number = 60_000;
export const HOUR_MS: number = 60 * MINUTE_MS;
export const DAY_MS: number = 24 * HOUR_MS;

const UNITS = [
  ['day', DAY_MS],
  ['hour', HOUR_MS],
  ['minute', MINUTE_MS],
  ['second', 1_000],
] as const;

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

/** In the largest unit that it has two of, as in "90 minutes" and "3 hours". */
export function duration(ms: number): string {
  const [unit, size] = UNITS.find(([, each]) => ms >= 2 * each) ?? [];
  return size ? `${Math.floor(ms / size)} ${unit}s` : `${Math.round(ms)} ms`;
}

export function fromNow(time: Date): string {
  const ms = time.getTime() - Date.now();
  if (Math.abs(ms) < 2_000) return 'just now';
  return ms < 0 ? `${duration(-ms)} ago` : `in ${duration(ms)}`;
}
