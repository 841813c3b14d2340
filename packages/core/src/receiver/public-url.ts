import { HookonceError } from '../errors.ts';
import { aWholeUrl, calledUrl } from '../request/url.ts';
import type { AnyOptions } from './settings.ts';

/** With `publicUrl`, returns the function that gives the URL which the provider has called. */
export function createUrlSource<Request>({
  publicUrl,
}: AnyOptions<Request>): ((request: Request, query: string) => string) | undefined {
  if (publicUrl === undefined) return undefined;
  if (typeof publicUrl === 'string') return (_request, query) => calledUrl(publicUrl, query);
  return (request, query) => {
    const url = publicUrl(request);
    if (aWholeUrl.accepts(url)) return calledUrl(url, query);
    throw new HookonceError(
      'handler_failed',
      `The \`publicUrl\` function must return ${aWholeUrl.expected}.`,
    );
  };
}
