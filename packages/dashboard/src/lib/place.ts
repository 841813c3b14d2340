// Links are relative, so they work under any prefix and behind a proxy that renames it. The overview
// is the exception: the app cannot tell whether the browser is at "/ops" or "/ops/", or even know
// that name, so no relative path is sure to work. Its links keep the path, and name their page in the query.
import { type Linker, PAGE, toQuery } from './links.ts';

/** Which page a request is for, and how that page links to others. */
export interface Place {
  /** The page's own path and query inside the dashboard. */
  url: string;
  link: Linker;
  /** The page's own address, if it was asked for by the query and the browser's path is known. */
  movedTo?: string | undefined;
}

const PAGE_PATH = /^[a-z]+(\/[\w-]+){0,2}$/;

const pathOf = (url: string): string => url.split('?', 1)[0] as string;
const joined = (path: string, query: URLSearchParams): string =>
  query.size > 0 ? `${path}?${query}` : path;

const linksUnder =
  (root: string): Linker =>
  (page, params = {}) =>
    joined(root + page, toQuery(params));

const linkByQuery: Linker = (page, params = {}) => {
  const name = page && `${PAGE}=${encodeURIComponent(page).replaceAll('%2F', '/')}`;
  return `?${[name, toQuery(params).toString()].filter(Boolean).join('&')}`;
};

/** `url` is inside the dashboard, and `fullUrl` is what the app got. */
export function placeOf(url: string, fullUrl: string, referrer: string | undefined): Place {
  const path = pathOf(url);
  if (path !== '/')
    return { url, link: linksUnder(`./${'../'.repeat(path.split('/').length - 2)}`) };

  const query = new URLSearchParams(url.slice(path.length));
  const page = query.get(PAGE);
  if (!page) return { url, link: linkByQuery };
  if (!PAGE_PATH.test(page)) return { url: '/no-such-page', link: linkByQuery };
  query.delete(PAGE);

  // If the link was on a page at the app's own path, no proxy has changed that.
  const fullPath = pathOf(fullUrl);
  const isUnchanged = URL.parse(referrer ?? '')?.pathname === fullPath;
  const root = fullPath.endsWith('/') ? './' : `./${fullPath.split('/').at(-1)}/`;
  return {
    url: joined(`/${page}`, query),
    link: linkByQuery,
    movedTo: isUnchanged ? joined(root + page, query) : undefined,
  };
}
