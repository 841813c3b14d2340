const SHOWN_CHARACTERS = 200;
// A shorter text turns up inside ordinary words.
const DISTINCT_LENGTH = 12;

/** The start of an endpoint's answer on one line, with the secret hidden if it was echoed. */
export function excerpt(text: string, secret: string): string {
  const key = secret.replace(/^(v1,)?whsec_(?=.)/, '');
  const spellings = [secret, key].flatMap((each) => [
    each,
    JSON.stringify(each).slice(1, -1),
    each.replaceAll('/', '\\/'),
    encodeURIComponent(each),
  ]);
  const echoes = new RegExp(spellings.map(toPattern).join('|'), 'g');
  return text.replace(echoes, '[secret]').replace(/\s+/g, ' ').slice(0, SHOWN_CHARACTERS);
}

function toPattern(spelling: string): string {
  const literal = spelling.replace(/\W/g, '\\$&');
  return spelling.length >= DISTINCT_LENGTH ? literal : `(?<!\\w)${literal}(?!\\w)`;
}
