import { DAY_MS, HOUR_MS, MINUTE_MS } from '@hookonce/core/internal';

/** Converts between instants and what the clocks of one zone show. */
export class TimeZone {
  readonly name: string;
  readonly #offsets: Intl.DateTimeFormat;

  constructor(name: string) {
    this.#offsets = new Intl.DateTimeFormat('en', { timeZone: name, timeZoneName: 'longOffset' });
    this.name = name;
  }

  static isKnown(name: unknown): boolean {
    try {
      return typeof name === 'string' && Boolean(new TimeZone(name));
    } catch {
      return false;
    }
  }

  offsetMs(time: number): number {
    const [, sign, hours = 0, minutes = 0] = /([+-])(\d+):(\d+)/.exec(this.#offset(time)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS);
  }

  /** As in "2026-03-01T14:05:09". */
  clockAt(time: number): string {
    return new Date(time + this.offsetMs(time)).toISOString().replace(/\.\d+Z$/, '');
  }

  /** As in "UTC" and "UTC+01:00". An offset stays clear in the hour that a zone's clocks repeat. */
  labelAt(time: number): string {
    return `UTC${this.#offset(time).replace('+00:00', '')}`;
  }

  /**
   * The reverse of `clockAt`, for a reading that was parsed as if it were UTC. One that the clocks
   * show twice means the first time. One that they skip is moved on by the skipped time.
   */
  instantOf(reading: number): number {
    const before = reading - this.offsetMs(reading - DAY_MS);
    const after = reading - this.offsetMs(reading + DAY_MS);
    return [before, after].find((time) => time + this.offsetMs(time) === reading) ?? before;
  }

  #offset(time: number): string {
    return this.#offsets.format(time).split('GMT')[1] ?? '';
  }
}
