import type { NoSchemas, SchemaMap } from '../../event/schemas.ts';
import { anObject, required } from '../../lib/rules.ts';
import type { Answer } from '../../receiver/answer.ts';
import type { DispatchOptions } from '../../receiver/options.ts';
import type { Controls } from '../../receiver/pipeline.ts';
import { createEndpoint } from '../endpoint.ts';
import { discardBody, readBody } from './read-body.ts';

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
      url: request.url,
      headers: request.headers,
      body: (limits) => readBody(request, limits),
      discardBody: () => discardBody(request),
    })) as Answer;
    return new Response(body, { status, headers });
  }

  return Object.assign(hookonce, { forget: hook.forget, close: hook.close });
}
