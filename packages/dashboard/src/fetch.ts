import { createDashboard } from './app.tsx';
import { inside } from './hosts/prefix.ts';
import type { DashboardOptions } from './options.ts';

export type { Access, DashboardOptions } from './options.ts';

/**
 * The inbox's dashboard, as a function from `Request` to `Response`: for Hono, Next.js, Bun or Deno.
 *
 * @example
 * // app/admin/webhooks/[[...path]]/route.ts
 * const handler = dashboard({ inbox, prefix: '/admin/webhooks', authorize });
 * export { handler as GET, handler as POST };
 */
export function dashboard<Req extends Request = Request>(
  options: DashboardOptions<Req>,
): (request: Req) => Promise<Response> {
  const respond = createDashboard(options);

  return async function hookonceDashboard(request) {
    const { pathname, search, host } = new URL(request.url);
    const fullUrl = pathname + search;
    const url = inside(options.prefix, fullUrl);
    if (url === undefined) {
      return new Response("This path is not under the dashboard's `prefix`.", { status: 404 });
    }
    const header = (name: string): string | undefined =>
      request.headers.get(name) ?? (name === 'host' ? host : undefined);
    return respond({ request, method: request.method, url, fullUrl, header });
  };
}
