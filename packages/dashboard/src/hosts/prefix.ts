/** The rest of a path and query after the prefix, or `undefined` if it is somewhere else. */
export function inside(prefix: string | undefined, url: string): string | undefined {
  const start = prefix?.replace(/\/+$/, '') ?? '';
  const rest = url.slice(start.length);
  if (!url.startsWith(start) || !/^($|[/?])/.test(rest)) return undefined;
  return rest.startsWith('/') ? rest : `/${rest}`;
}
