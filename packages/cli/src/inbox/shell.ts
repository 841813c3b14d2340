import { printable } from '../output.ts';

/** One word for a POSIX shell. It holds nothing that a terminal would act on. */
export function toWord(text: string): string {
  if (/^\w[\w.,:/@+-]*$/.test(text)) return text;
  // Inside single quotes, fish gives a backslash a meaning that the others do not.
  if (printable(text) === text && !text.includes('\\')) return `'${text.replaceAll("'", `'\\''`)}'`;
  // With no quote inside, even a shell that lacks $'...' sees only text.
  const bytes = Buffer.from(text).toString('latin1');
  const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return `$'${bytes.replace(/[^\w .:/-]/g, octal)}'`;
}

export const toFlag = (name: string, value: string): string =>
  `--${name}${value.startsWith('-') ? '=' : ' '}${toWord(value)}`;
