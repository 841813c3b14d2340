import type { Readable } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';

/** The body's stream, for a request whose `preParsing` hooks put another in the place of its own. */
export const replacedStreams: WeakMap<FastifyRequest, Readable> = new WeakMap();

/** Keeps Fastify from parsing or refusing any body in this scope, whatever its `Content-Type`. */
export function leaveBodyUnread(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (request, payload, done) => {
    if (payload !== request.raw) replacedStreams.set(request, payload);
    const sent = request.raw.headers['content-type'];
    if (needsMask(sent)) request.headers = { ...request.headers, 'content-type': sent };
    done(null);
  });

  // Fastify refuses a malformed type before any parser runs, so it is masked until then.
  app.addHook('preParsing', (request, _reply, _payload, done) => {
    if (needsMask(request.raw.headers['content-type'])) {
      request.headers = { ...request.headers, 'content-type': 'application/octet-stream' };
    }
    done();
  });
}

function needsMask(contentType: string | undefined): boolean {
  return contentType !== undefined && contentType !== 'application/json';
}
