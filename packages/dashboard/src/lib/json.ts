const MAX_DEPTH = 32;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\[\s*]|\{\s*}|[[\]{},:]|[^\s[\]{},:"]+/g;

/**
 * Indents JSON text without parsing its numbers, which would round the long ones. Indentation grows
 * with the square of the depth, so the deepest levels are left out.
 */
export function indented(json: string): string {
  let [text, depth] = ['', 0];
  const newLine = (): string => `\n${'  '.repeat(depth)}`;
  for (const [token] of json.matchAll(TOKEN)) {
    if (token === '{' || token === '[') {
      if (++depth <= MAX_DEPTH) text += token + newLine();
      else if (depth === MAX_DEPTH + 1) text += '"(nested too deeply to show)"';
    } else if (token === '}' || token === ']') {
      if (depth-- <= MAX_DEPTH) text += newLine() + token;
    } else if (depth <= MAX_DEPTH) {
      text += token === ',' ? token + newLine() : plain(token);
    }
  }
  return text;
}

function plain(token: string): string {
  if (token === ':') return ': ';
  return token.startsWith('"') ? JSON.stringify(JSON.parse(token)) : token.replace(/\s/g, '');
}

/** For a value that is too deep for `JSON.stringify`. It keeps all that `indented` shows. */
export function shallowJson(root: unknown): string {
  const depths = new WeakMap<object, number>();
  return JSON.stringify(root, function (this: object, _key, value) {
    if (typeof value !== 'object' || value === null) return value;
    const depth = (depths.get(this) ?? 0) + 1;
    depths.set(value, depth);
    return depth > MAX_DEPTH ? [null] : value;
  });
}
