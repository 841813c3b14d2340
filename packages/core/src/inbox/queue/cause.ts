// Which failures are the same bug. A cause is stored, so a change here splits the problems that are open.
import { hash } from 'node:crypto';
import { asBuffer } from '../../lib/bytes.ts';
import type { LoadedEvent } from '../storage.ts';

const CAUSE_LENGTH = 8;
const MAX_WORDS = 60;
const HEADLINE = /^(?:Caused by )?(\w+): /;
const WORD = /(?<!\w)(["'`]).*?\1(?!\w)|\S+/g;
const PUNCTUATION = /^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu;
/** An id, a time, an address, a path, or several words in quotes. */
const VALUE = /[\d@/\s]/;
const PLAIN_WORD = /^\p{Ll}+\p{Po}?$/u;
const NAME = /^\p{Lu}\P{Lu}*\p{Ll}/u;
const HTTP_STATUS = /^(|status|code|http|answered|responded|returned|with|got) [45]\d\d$/i;

/** A digest of an error's text, without the words that differ from one event to the next. */
export function causeOf(error: string, event: LoadedEvent): string {
  const content = ownTextOf(event);
  const constant: string[] = [];
  for (const line of error.split('\n').filter((each) => !each.startsWith('    at '))) {
    const [headline = '', kind] = HEADLINE.exec(line) ?? [];
    const message = line.slice(headline.length);
    const given = (message.match(WORD) ?? []).slice(0, MAX_WORDS);
    // A sender's own account of a failure, thrown as it is, still tells one failure from another.
    const isPassedOn = content.includes(JSON.stringify(message));
    constant.push(...(kind ? [kind] : []), ...constantAmong(given, isPassedOn ? '' : content));
    if (constant.length >= MAX_WORDS) break;
  }
  // A validator says the same for each item of a list.
  return hash('sha256', [...new Set(constant)].join(' ')).slice(0, CAUSE_LENGTH);
}

/** Reading what cannot be decrypted would throw. Its error quotes only the `ref`. */
function ownTextOf(event: LoadedEvent): string {
  if (event.unreadable || event.delivery?.unreadable) return event.ref;
  return event.extra ?? asBuffer(event.delivery?.body)?.toString() ?? '';
}

function constantAmong(given: string[], content: string): string[] {
  const words = given.map((each) => each.replace(PUNCTUATION, ''));
  return words.filter((word, place) => {
    const [before = '', after = ''] = [words[place - 1], words[place + 1]];
    if (HTTP_STATUS.test(`${before} ${word}`)) return true;
    if (word === '' || VALUE.test(word) || (place > 0 && NAME.test(word))) return false;
    // A field's name is the same for every event.
    if (content.includes(`"${word}":`)) return true;
    if (!PLAIN_WORD.test(given[place] as string)) return !content.includes(word);
    // Any payload may have an ordinary word. It is quoted only as a whole value, or with a neighbour.
    const phrases = [`"${word}"`, before && `${before} ${word}`, after && `${word} ${after}`];
    return !phrases.some((phrase) => phrase && content.includes(phrase));
  });
}
