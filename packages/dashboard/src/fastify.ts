import type { FastifyInstance, FastifyPluginAsync, FastifyRequest } from 'fastify';
import { createDashboard } from './app.tsx';
import { bytesOf, headerReader } from './hosts/node.ts';
import { inside } from './hosts/prefix.ts';
import type { DashboardOptions } from './options.ts';

export type { Access, DashboardOptions } from './options.ts';

/**
 * The inbox's dashboard, as a plugin for Fastify.
 *
 * @example
 * app.register(
 *   dashboard({ inbox, authorize: (request) => request.user?.isAdmin && { role: 'operator' } }),
 *   { prefix: '/admin/webhooks' },
 * );
 */
export function dashboard(options: DashboardOptions<FastifyRequest>): FastifyPluginAsync {
  const respond = createDashboard(options);

  async function routes(app: FastifyInstance): Promise<void> {
    // Its forms are empty, but Fastify refuses a type that nothing parses.
    app.removeAllContentTypeParsers();
    app.addContentTypeParser('*', (_request, _body, done) => done(null));
    // By its segments, since a prefix may have parameters.
    const prefix = new RegExp(`^(/+[^/?]+){${app.prefix.split('/').filter(Boolean).length}}`);

    for (const route of ['/', '/*']) {
      app.route({
        method: ['GET', 'POST'],
        url: route,
        async handler(request, reply) {
          const response = await respond({
            request,
            method: request.method,
            url: inside(prefix.exec(request.url)?.[0], request.url) ?? '/',
            fullUrl: request.originalUrl,
            header: headerReader(request.headers),
          });
          reply.code(response.status).headers(Object.fromEntries(response.headers));
          return bytesOf(response);
        },
      });
    }
  }

  return async function hookonceDashboard(app) {
    await app.register(routes, { prefix: options.prefix ?? '' });
  };
}
