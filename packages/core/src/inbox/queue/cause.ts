// Which failures are the same bug. A cause is stored, so a change here splits the problems that are open.
import { hash } from 'node:crypto';
import { asBuffer } from '../../lib/bytes.ts';
import type { LoadedEvent } from '../storage.ts';

const CAUSE_LENGTH = 8;
const MAX_WORDS = 24;
const WORD = /(?<!\w)(["'`]).*?\1(?!\w)|\S+/g;
const PUNCTUATION = /^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu;
/** An id, a time, an address, a path, or several words in quotes. */
const VALUE = /[\d@/\s]/;
const PLAIN_WORD = /^\p{Ll}+\p{Po}?$/u;
const NAME = /^\p{Lu}\P{Lu}*\p{Ll}/u;

/** A digest of an error's text, without the words that differ from one event to the next. */
export function causeOf(error: string, event: LoadedEvent): string {
  const content = ownTextOf(event);
  const lines = error.split('\n').filter((line, n) => n === 0 || line.startsWith('Caused by '));
  const constant = lines.flatMap((line) => {
    const [, kind = '', message = line] = /^(?:Caused by )?(\w+): (.*)/.exec(line) ?? [];
    const words = (message.match(WORD) ?? []).filter((given, place) => {
      const word = given.replace(PUNCTUATION, '');
      if (VALUE.test(word) || (place > 0 && NAME.test(word))) return false;
      return PLAIN_WORD.test(given) || !content.includes(word);
    });
    return [kind, ...words.slice(0, MAX_WORDS).map((word) => word.replace(PUNCTUATION, ''))];
  });
  return hash('sha256', constant.join(' ')).slice(0, CAUSE_LENGTH);
}

/** Reading what cannot be decrypted would throw. Its error quotes only the `ref`. */
function ownTextOf(event: LoadedEvent): string | Buffer {
  if (event.unreadable || event.delivery?.unreadable) return event.ref;
  return event.extra ?? asBuffer(event.delivery?.body) ?? '';
}
