import type { Rule } from '../lib/rules.ts';

const withoutFragment = (url: string): string => url.split('#', 1)[0] as string;

export function queryOf(url: string): string {
  const start = url.indexOf('?');
  return start === -1 ? '' : withoutFragment(url.slice(start + 1));
}

export const aWholeUrl: Rule = {
  expected: 'a URL that starts with https:// or http://',
  accepts: (value) =>
    typeof value === 'string' && /^https?:\/\/\S+$/i.test(value) && URL.canParse(value),
};

/** Joined as text, because `URL` would respell what the provider has signed. */
export function calledUrl(publicUrl: string, query: string): string {
  const url = withoutFragment(publicUrl);
  return url.includes('?') || query === '' ? url : `${url}?${query}`;
}

/** Sets parameters, and leaves the spelling of the others alone. */
export function withQuery(url: string, parameters: Record<string, string>): string {
  const isKept = (pair: string): boolean => {
    const [name] = new URLSearchParams(pair).keys();
    return name !== undefined && !Object.hasOwn(parameters, name);
  };
  const added = Object.entries(parameters).map(
    ([name, value]) => `${name}=${encodeURIComponent(value)}`,
  );
  if (added.length === 0) return url;
  return `${url.split(/[?#]/, 1)[0]}?${[...queryOf(url).split('&').filter(isKept), ...added].join('&')}`;
}
