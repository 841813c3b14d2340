import type { Readable } from 'node:stream';
import type { FastifyContentTypeParser, FastifyInstance, FastifyRequest } from 'fastify';

// Masking copies the headers twice, so the types that senders really use are spared it.
const PLAINLY_VALID = /^\w[\w.+-]*\/\w[\w.+-]*(; ?charset=[\w-]+)?$/;

/** The body's stream, for a request whose `preParsing` hooks put another in the place of its own. */
export const replacedStreams: WeakMap<FastifyRequest, Readable> = new WeakMap();

/** Keeps Fastify from parsing or refusing any body in this scope, whatever its `Content-Type`. */
export function leaveBodyUnread(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  const leaveUnread: FastifyContentTypeParser = (request, payload, done) => {
    if (payload !== request.raw) replacedStreams.set(request, payload);
    const sent = request.raw.headers['content-type'];
    if (needsMask(sent)) request.headers = { ...request.headers, 'content-type': sent };
    done(null);
  };
  app.addContentTypeParser('*', leaveUnread);
  // Fastify caches its choice of parser only for a type that is named.
  app.addContentTypeParser('application/json', leaveUnread);

  // Fastify refuses a malformed type before any parser runs, so it is masked until then.
  app.addHook('preParsing', (request, _reply, _payload, done) => {
    if (needsMask(request.raw.headers['content-type'])) {
      request.headers = { ...request.headers, 'content-type': 'application/octet-stream' };
    }
    done();
  });
}

function needsMask(contentType: string | undefined): boolean {
  return contentType !== undefined && !PLAINLY_VALID.test(contentType);
}
