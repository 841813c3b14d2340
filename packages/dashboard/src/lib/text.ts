import { plural, unicodeEscape } from '@hookonce/core/internal';

// Controls, and whatever is invisible or reorders the text around it. Not the joiners, which names need.
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\p{Surrogate}\u200B\u2028\u2029\uFEFF]/gu;

/** Text from a delivery, with nothing in it that hides or changes how the rest reads. */
export const visible = (text: string): string => text.replace(INVISIBLE, unicodeEscape);

export const number = (value: number): string => value.toLocaleString('en');

export function size(bytes: number): string {
  if (bytes < 1024) return plural(bytes, 'byte');
  return bytes < 2 ** 20
    ? `${(bytes / 1024).toFixed(1)} KiB`
    : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

/** "document.completed" and "in_progress" as words. */
export function sentenceCase(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[._]/g, ' ');
}
