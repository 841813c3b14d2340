import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Request } from 'express';
import { createDashboard } from './app.tsx';
import { bytesOf, headerReader } from './hosts/node.ts';
import { inside } from './hosts/prefix.ts';
import type { DashboardOptions } from './options.ts';

export type { Access, DashboardOptions } from './options.ts';

/**
 * The inbox's dashboard, as middleware for Express or as a listener for `node:http`.
 *
 * @example
 * app.use('/admin/webhooks', dashboard({
 *   inbox,
 *   authorize: (req) => req.user?.isAdmin && { role: 'operator', name: req.user.email },
 * }));
 */
export function dashboard<Req extends IncomingMessage = Request>(
  options: DashboardOptions<Req>,
): (req: Req, res: ServerResponse, next?: (error?: unknown) => void) => void {
  const respond = createDashboard(options);

  return function hookonceDashboard(req, res, next) {
    const {
      method = '',
      url: given = '',
      headers,
      originalUrl,
    } = req as Req & { originalUrl?: string };
    const url = inside(options.prefix, given);
    if (url === undefined) return next ? next() : void res.writeHead(404).end();

    respond({
      request: req,
      method,
      url,
      fullUrl: originalUrl ?? given,
      header: headerReader(headers),
    })
      .then(async (response) => {
        const body = await bytesOf(response);
        // The app may have answered meanwhile: `authorize` with a redirect to its login, say.
        if (res.headersSent) return;
        res.statusCode = response.status;
        for (const [name, value] of response.headers) res.setHeader(name, value);
        res.end(body);
      })
      .catch((error) => (next ? next(error) : res.destroy(error)));
  };
}
