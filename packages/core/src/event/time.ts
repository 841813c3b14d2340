import { isDate } from 'node:util/types';

// The last second of the year 9999. A larger Unix time is in a smaller unit.
const MAX_UNIX_SECONDS = 253_402_300_799;
const UNITS_PER_SECOND = [1, 1e3, 1e6, 1e9];

const DECIMAL = /^\d+(\.\d+)?$/;
const STANDARD = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;
// ISO 8601 in its other forms, and as databases and Ruby print it.
const LOOSE =
  /^(\d{4})-?(\d\d)-?(\d\d)(?:[T ](\d\d):?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)? ?(?:Z|UTC|GMT|([+-]\d\d):?(\d\d)?(?: [A-Z]{3,5})?)?(?:\[[\w/+-]+])?$/i;
// As mail and HTTP write it. Without a zone, `Date` would take the machine's.
const RFC_2822 = /^(\w{3}, )?\d\d? \w{3} \d{4} \d\d:\d\d(:\d\d)? (GMT|UTC?|[+-]\d{4})$/;

/**
 * The instant as ISO 8601 text with a zone, or `undefined` if the value is not a time. Text without
 * a zone is UTC. A Unix time may be in seconds, milliseconds, microseconds or nanoseconds.
 */
export function asIsoTime(value: unknown): string | undefined {
  if (typeof value === 'number') return fromUnixTime(value);
  if (isDate(value)) return fromMs(value.getTime());
  if (typeof value !== 'string') return undefined;

  const text = value.trim();
  if (DECIMAL.test(text)) return fromUnixTime(Number(text));
  if (RFC_2822.test(text)) return fromMs(Date.parse(text));
  const standard = STANDARD.test(text) ? text : respell(text);
  return standard === undefined || Number.isNaN(Date.parse(standard)) ? undefined : standard;
}

function fromUnixTime(time: number): string | undefined {
  const units = UNITS_PER_SECOND.find((each) => time / each <= MAX_UNIX_SECONDS);
  if (units === undefined || time < 0) return undefined;
  return fromMs(units === 1 ? Math.round(time * 1000) : time / (units / 1000));
}

// `toISOString` costs 7% of verifying a small delivery, and the events of a burst share a second.
let last = { unixMs: 0, text: new Date(0).toISOString() };

function fromMs(unixMs: number): string | undefined {
  if (Number.isNaN(unixMs)) return undefined;
  if (unixMs !== last.unixMs) last = { unixMs, text: new Date(unixMs).toISOString() };
  return last.text;
}

// As text, because a `Date` would drop what is finer than a millisecond.
function respell(text: string): string | undefined {
  const [, year, month, day, hours = '00', minutes = '00', seconds = '00', fraction, ...offset] =
    LOOSE.exec(text) ?? [];
  if (year === undefined) return undefined;
  const zone = offset[0] ? `${offset[0]}:${offset[1] ?? '00'}` : 'Z';
  const time = `${hours}:${minutes}:${seconds}${fraction ? `.${fraction}` : ''}`;
  return `${year}-${month}-${day}T${time}${zone}`;
}
