import { HookonceError } from '@hookonce/core';

// A real form has far fewer. A parser's cost follows the number of fields and header lines.
const MAX_PIECES = 2_000;

/** For a form that has to be parsed before it can be verified. */
export function checkPieces(body: Buffer, separator: '&' | '\r\n'): void {
  for (let pieces = 0, at = -1; pieces < MAX_PIECES; pieces++) {
    at = body.indexOf(separator, at + 1);
    if (at === -1) return;
  }
  throw new HookonceError('body_too_large', `The form has over ${MAX_PIECES} lines or fields.`);
}
