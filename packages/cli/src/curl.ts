import type { Outgoing, Target } from './post.ts';

// Well below what one argument may hold. `printf` is built into the shell, and has no such limit.
const MAX_INLINE_BYTES = 16 * 1024;

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** A one-line POSIX shell command that sends exactly these bytes. */
export function toCurl(target: Target, { headers, body }: Outgoing): string {
  const bytes = Buffer.from(body);
  const curl = [
    'curl --globoff --url',
    quoted(target.url.href),
    ...Object.entries({ ...headers, ...target.headers }).map(
      ([name, value]) => `--header ${quoted(`${name}: ${value}`)}`,
    ),
  ].join(' ');

  const text = bytes.toString('latin1');
  if (text.length <= MAX_INLINE_BYTES && /^[ -~]*$/.test(text)) {
    return `${curl} --data-raw ${quoted(text)}`;
  }
  return `printf %s ${quoted(bytes.toString('base64'))} | base64 -d | ${curl} --data-binary @-`;
}
