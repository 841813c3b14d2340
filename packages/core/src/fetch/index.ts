import { anObject, required } from '../config/check-options.ts';
import type { DispatchOptions } from '../config/options.ts';
import type { Controls } from '../delivery/pipeline.ts';
import type { Answer } from '../delivery/verdict.ts';
import type { NoSchemas, SchemaMap } from '../schemas.ts';
import { createEndpoint } from '../toolkit/endpoint.ts';
import { readBody } from './read-body.ts';

export type FetchWebhook = ((request: Request) => Promise<Response>) & Controls;

/**
 * Turns a `Request` into a `Response`, in dispatch mode.
 *
 * @example
 * export const POST = webhook({ provider, secret, on: { '*': (event) => save(event) } });
 */
export function webhook<Events extends object, Schemas extends SchemaMap = NoSchemas>(
  options: DispatchOptions<Events, Schemas, Request>,
): FetchWebhook {
  const { hook, receive } = createEndpoint(options, { on: required(anObject) });

  async function hookonce(request: Request): Promise<Response> {
    const { status, headers, body } = (await receive({
      request,
      method: request.method,
      headers: request.headers,
      body: (limits) => readBody(request, limits),
    })) as Answer;
    return new Response(body, { status, headers });
  }

  return Object.assign(hookonce, { forget: hook.forget, close: hook.close });
}
