import { type HeaderMap, linesOf } from '../request/headers.ts';

// Each reading can cost an HMAC of the body, and anyone can send many lines.
const MAX_LINES = 4;

/**
 * Other readings of headers whose lines a sender or a proxy may have repeated: the first line of
 * each, then the second, and so on. A header with fewer lines gives its last.
 */
export function readingsByLine(headers: HeaderMap): HeaderMap[] {
  const repeated = Object.entries(headers).flatMap(([name, value]) =>
    value?.includes(', ') ? [{ name, lines: linesOf(value) }] : [],
  );
  const count = Math.min(Math.max(0, ...repeated.map(({ lines }) => lines.length)), MAX_LINES);
  return Array.from({ length: count }, (_, index) => ({
    ...headers,
    ...Object.fromEntries(repeated.map(({ name, lines }) => [name, lines[index] ?? lines.at(-1)])),
  }));
}
