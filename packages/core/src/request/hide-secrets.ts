import { asTextOrBuffer } from '../lib/bytes.ts';

/** What is kept in the place of a secret. */
export const HIDDEN = '[secret]';

/** A shorter secret can be part of an ordinary word, so it is hidden only where it stands alone. */
export const MIN_UNMISTAKABLE_LENGTH = 12;

const WORD = /[^\s/?&=]+/g;

/** Returns a function that hides a secret, or each of a list, as it is and as a URL spells it. */
export function secretHider(secret: unknown): (text: string) => string {
  const texts = [secret].flat().map((each) => Buffer.from(asTextOrBuffer(each) ?? '').toString());
  const spellings = [...new Set([...texts, ...texts.map(encodeURIComponent)])].filter(Boolean);
  return (text) => spellings.reduce(hide, text);
}

function hide(text: string, secret: string): string {
  if (!text.includes(secret)) return text;
  if (secret.length >= MIN_UNMISTAKABLE_LENGTH) return text.replaceAll(secret, HIDDEN);
  return text === secret ? HIDDEN : text.replace(WORD, (word) => (word === secret ? HIDDEN : word));
}
