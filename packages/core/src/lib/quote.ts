const MAX_LENGTH = 80;

/** Quotes text from a delivery as short printable ASCII, so it cannot forge a line in a log. */
export function quote(text: string): string {
  const short = text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}...` : text;
  return JSON.stringify(short).replace(/[^ -~]/g, unicodeEscape);
}

/** Writes all of `text` as JSON's `\uXXXX` escapes. */
export function unicodeEscape(text: string): string {
  return text.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
