import type { DefaultContext, DefaultState, Middleware, ParameterizedContext } from 'koa';
import { createDashboard } from './app.tsx';
import { bytesOf, headerReader } from './hosts/node.ts';
import { inside } from './hosts/prefix.ts';
import type { DashboardOptions } from './options.ts';

export type { Access, DashboardOptions } from './options.ts';

/**
 * The inbox's dashboard, as middleware for Koa. Requests outside `prefix` pass through it.
 *
 * @example
 * app.use(dashboard({
 *   inbox,
 *   prefix: '/admin/webhooks',
 *   authorize: (ctx) => ctx.state.user?.isAdmin && { role: 'operator' },
 * }));
 */
export function dashboard<State = DefaultState, Context = DefaultContext>(
  options: DashboardOptions<ParameterizedContext<State, Context>>,
): Middleware<State, Context> {
  const respond = createDashboard(options);

  return async function hookonceDashboard(ctx, next) {
    const { method, originalUrl: fullUrl, headers } = ctx;
    const url = inside(options.prefix, ctx.url);
    if (url === undefined) return next();

    const response = await respond({
      request: ctx,
      method,
      url,
      fullUrl,
      header: headerReader(headers),
    });
    ctx.body = await bytesOf(response);
    ctx.status = response.status;
    ctx.set(Object.fromEntries(response.headers));
  };
}
