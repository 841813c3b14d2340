import { HookonceError } from '../errors.ts';

// Far above any real event, and parsed within some tens of milliseconds.
const MAX_VALUES = 100_000;
const MAX_DEPTH = 100;

const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

/** Refuses JSON that would be costly to parse. Its cost follows its values, more than its bytes. */
export function checkJsonLimits(json: string): void {
  let values = 0;
  let depth = 0;
  for (let index = 0; index < json.length; index++) {
    const code = json.charCodeAt(index);
    if (code === QUOTE) index = endOfText(json, index);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === COMMA || code === OPEN_LIST || code === OPEN_OBJECT) {
      if (++values > MAX_VALUES) throw tooCostly(`has over ${MAX_VALUES} values`);
      if (code !== COMMA && ++depth > MAX_DEPTH) throw tooCostly(`nests over ${MAX_DEPTH} levels`);
    }
  }
}

function endOfText(json: string, start: number): number {
  const quote = json.indexOf('"', start + 1);
  if (quote !== -1 && json.charCodeAt(quote - 1) !== BACKSLASH) return quote;
  let index = start + 1;
  for (let code = json.charCodeAt(index); index < json.length && code !== QUOTE; ) {
    index += code === BACKSLASH ? 2 : 1;
    code = json.charCodeAt(index);
  }
  return index;
}

function tooCostly(fault: string): HookonceError {
  return new HookonceError(
    'body_too_large',
    `The JSON ${fault}, which is the limit for a body that must be parsed before it is verified.`,
  );
}
