import type { Readable } from 'node:stream';
import type { FastifyContentTypeParser, FastifyInstance, FastifyRequest } from 'fastify';

// The types that senders really use are spared the mask.
const PLAINLY_VALID = /^\w[\w.+-]*\/\w[\w.+-]*(; ?charset=[\w-]+)?$/;

// Fastify runs no parser for these.
const WITHOUT_BODY = ['GET', 'HEAD', 'TRACE'];

const maskedTypes = new WeakMap<FastifyRequest, string>();

/** The body's stream, for a request whose `preParsing` hooks put another in the place of its own. */
export const replacedStreams: WeakMap<FastifyRequest, Readable> = new WeakMap();

/** Keeps Fastify from parsing or refusing any body in this scope, whatever its `Content-Type`. */
export function leaveBodyUnread(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  const leaveUnread: FastifyContentTypeParser = (request, payload, done) => {
    if (payload !== request.raw) replacedStreams.set(request, payload);
    const sent = maskedTypes.get(request);
    if (sent !== undefined) request.raw.headers['content-type'] = sent;
    done(null);
  };
  app.addContentTypeParser('*', leaveUnread);
  // Fastify caches its choice of parser only for a type that is named.
  app.addContentTypeParser('application/json', leaveUnread);

  // Fastify refuses a malformed type before any parser runs, so it is masked until then. Not by
  // assigning `request.headers`, which would then be a copy that loses what later hooks set on it.
  app.addHook('preParsing', (request, _reply, _payload, done) => {
    const { headers } = request.raw;
    const sent = headers['content-type'];
    if (sent !== undefined && !PLAINLY_VALID.test(sent) && !WITHOUT_BODY.includes(request.method)) {
      maskedTypes.set(request, sent);
      headers['content-type'] = 'application/octet-stream';
    }
    done();
  });
}
