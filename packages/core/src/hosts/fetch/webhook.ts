import type { NoSchemas, SchemaMap } from '../../event/schemas.ts';
import type { MaybePromise } from '../../lib/promises.ts';
import type { Answer } from '../../receiver/answer.ts';
import type {
  AcceptOptions,
  DispatchOptions,
  GivenOptions,
  KnownFields,
  Tenant,
} from '../../receiver/options.ts';
import type { Controls } from '../../receiver/pipeline.ts';
import type { AnyOptions } from '../../receiver/settings.ts';
import { createEndpoint, withoutAttachMode } from '../endpoint.ts';
import { discardBody, readBody } from './read-body.ts';
import { type HostRoute, type Route, toRoute } from './route.ts';

// Two signatures, so that it also fits a host whose second argument is something else.
export type FetchWebhook = ((request: Request, route: HostRoute) => Promise<Response>) &
  ((request: Request) => Promise<Response>) &
  Controls;

interface RouteTenant {
  /** Finds the tenant of a request, after the header checks. No tenant means 401. */
  tenant?: (request: Request, route: Route) => MaybePromise<Tenant | undefined | null>;
}

/**
 * Turns a `Request` into a `Response`, in dispatch mode or with an inbox.
 *
 * @example
 * export const POST = webhook({ provider, secret, on: { '*': (event) => save(event) } });
 */
export function webhook<
  Events extends object,
  Schemas extends SchemaMap = NoSchemas,
  Given extends PropertyKey = never,
>(
  options:
    | (Omit<DispatchOptions<Events, Schemas, Request, KnownFields<Given>>, 'tenant'> &
        RouteTenant &
        GivenOptions<Given>)
    | (Omit<AcceptOptions<Events, Request>, 'tenant'> & RouteTenant),
): FetchWebhook {
  const { hook, receive } = createEndpoint<Events, Request>(
    options as AnyOptions<Request>,
    withoutAttachMode(options),
  );

  async function hookonce(request: Request, route?: HostRoute): Promise<Response> {
    const { status, headers, body } = (await receive({
      request,
      method: request.method,
      url: request.url,
      headers: request.headers,
      body: (limits) => readBody(request, limits),
      route: () => toRoute(route),
      discardBody: () => discardBody(request),
    })) as Answer;
    return new Response(body || null, { status, headers });
  }

  return Object.assign(hookonce, { forget: hook.forget, close: hook.close });
}
