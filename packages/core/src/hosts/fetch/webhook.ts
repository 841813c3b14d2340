import type { NoSchemas, SchemaMap } from '../../event/schemas.ts';
import type { Answer } from '../../receiver/answer.ts';
import type { AcceptOptions, DispatchOptions } from '../../receiver/options.ts';
import type { Controls } from '../../receiver/pipeline.ts';
import { createEndpoint, withoutAttachMode } from '../endpoint.ts';
import { discardBody, readBody } from './read-body.ts';

export type FetchWebhook = ((request: Request) => Promise<Response>) & Controls;

/**
 * Turns a `Request` into a `Response`, in dispatch mode or with an inbox.
 *
 * @example
 * export const POST = webhook({ provider, secret, on: { '*': (event) => save(event) } });
 */
export function webhook<Events extends object, Schemas extends SchemaMap = NoSchemas>(
  options: DispatchOptions<Events, Schemas, Request> | AcceptOptions<Events, Request>,
): FetchWebhook {
  const { hook, receive } = createEndpoint<Events, Request>(options, withoutAttachMode(options));

  async function hookonce(request: Request): Promise<Response> {
    const { status, headers, body } = (await receive({
      request,
      method: request.method,
      url: request.url,
      headers: request.headers,
      body: (limits) => readBody(request, limits),
      discardBody: () => discardBody(request),
    })) as Answer;
    return new Response(body || null, { status, headers });
  }

  return Object.assign(hookonce, { forget: hook.forget, close: hook.close });
}
