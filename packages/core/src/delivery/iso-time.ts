const DAY_MS = 86_400_000;

let lastDay = Number.NaN;
let lastDate = '';

const twoDigits = (value: number): string => (value < 10 ? `0${value}` : `${value}`);

/**
 * `toISOString()` for times from 1970 to 9999. That costs a tenth as much as verifying a small
 * delivery, so it is asked for the date only, and only when the day changes.
 */
export function toIsoTime(unixMs: number): string {
  const day = Math.floor(unixMs / DAY_MS);
  if (day !== lastDay) {
    lastDay = day;
    lastDate = new Date(unixMs).toISOString().slice(0, 10);
  }
  const ms = Math.floor(unixMs - day * DAY_MS);
  const hours = twoDigits(Math.floor(ms / 3_600_000));
  const minutes = twoDigits(Math.floor(ms / 60_000) % 60);
  const seconds = twoDigits(Math.floor(ms / 1000) % 60);
  return `${lastDate}T${hours}:${minutes}:${seconds}.${twoDigits(Math.floor(ms / 10) % 100)}${ms % 10}Z`;
}
