import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Http2ServerRequest, Http2ServerResponse } from 'node:http2';
import type { NoSchemas, SchemaMap } from '../../event/schemas.ts';
import type {
  AcceptOptions,
  DispatchOptions,
  GivenOptions,
  KnownFields,
} from '../../receiver/options.ts';
import type { Controls } from '../../receiver/pipeline.ts';
import { createEndpoint, withoutAttachMode } from '../endpoint.ts';
import { discardBody } from './discard-body.ts';
import { readBody } from './read-body.ts';
import { sendAnswer } from './response.ts';

export type NodeWebhook = ((req: Http2ServerRequest, res: Http2ServerResponse) => Promise<void>) &
  ((req: IncomingMessage, res: ServerResponse) => Promise<void>) &
  Controls;

/**
 * A request listener for `node:http` or `node:http2`, in dispatch mode or with an inbox.
 *
 * @example
 * createServer(webhook({ provider, secret, on: { '*': (event) => save(event) } })).listen(3000);
 */
export function webhook<
  Events extends object,
  Schemas extends SchemaMap = NoSchemas,
  Given extends PropertyKey = never,
>(
  options:
    | (DispatchOptions<Events, Schemas, IncomingMessage, KnownFields<Given>> & GivenOptions<Given>)
    | AcceptOptions<Events, IncomingMessage>,
): NodeWebhook {
  const { hook, receive } = createEndpoint<Events, IncomingMessage>(
    options,
    withoutAttachMode(options),
  );

  async function hookonce(req: IncomingMessage, res: ServerResponse): Promise<void> {
    const { method, url, headers } = req;
    const answer = await receive({
      request: req,
      method,
      url,
      headers,
      body: (limits) => readBody(req, limits),
      discardBody: () => discardBody(req),
    });
    sendAnswer(res, answer);
  }

  // HTTP/2's request and response have all that is used here, under other types.
  return Object.assign(hookonce, { forget: hook.forget, close: hook.close }) as NodeWebhook;
}
