import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { asTextOrBuffer } from '../../lib/bytes.ts';
import { nextTick, nextTurn } from '../../lib/next-turn.ts';
import type { BodyLimits } from '../../request/body.ts';
import { mayReplay, readReplay } from './read-replay.ts';
import { readStream } from './read-stream.ts';

/** An object on which a parser or a host may have left the body. */
interface Holder {
  rawBody?: unknown;
  body?: unknown;
}

export interface ReadBodyOptions {
  /** The framework's own request, where that is not the Node request itself. */
  holder?: object;
  /** Where the framework has piped the request into another stream. */
  stream?: Readable | undefined;
  /** What to tell a developer whose parser consumed the body. */
  fix?: string;
}

// What one read of a socket can bring.
const SMALL_BYTES = 64 * 1024;

const DEFAULT_FIX = 'Run the webhook before any body parser, or keep the bytes in `req.rawBody`.';

/** Resolves to the bytes that something upstream kept, or else reads them from the request. */
export function readBody(
  req: IncomingMessage,
  limits: BodyLimits,
  options: ReadBodyOptions = {},
): Promise<Uint8Array | string> {
  // A replay goes before `body`, which on such a host is a getter that parses unverified bytes.
  if (!mayReplay(req) || nonEmpty((req as Holder).rawBody)) return readOnce(req, limits, options);
  return readReplay(req, limits).then((body) => body ?? readOnce(req, limits, options));
}

function readOnce(
  req: IncomingMessage,
  limits: BodyLimits,
  { holder, stream = req, fix = DEFAULT_FIX }: ReadBodyOptions,
): Promise<Uint8Array | string> {
  const kept = keptBytes(req as Holder) ?? (holder && keptBytes(holder));
  if (kept) return Promise.resolve(kept);
  const isSmall =
    stream === req && declaredLength(req) <= Math.min(SMALL_BYTES, limits.maxBodyBytes);
  // A stream that flows already has another reader, which would take the body during the wait.
  if (isSmall && !req.readableFlowing) return readSmall(req, limits, fix);
  return readStream(stream, limits, fix);
}

/**
 * A small body has nearly always arrived one turn of the event loop after its headers. Taking it
 * then needs no timer and no listeners.
 */
async function readSmall(
  req: IncomingMessage,
  limits: BodyLimits,
  fix: string,
): Promise<Buffer | string> {
  // So that a listener added during the wait does not start the flow. It still gets the data.
  req.pause();
  await nextTurn();
  // The length too, because HTTP/2 also calls a request complete when it was cut off.
  const isWhole = req.complete && req.readableLength === declaredLength(req);
  const isUntouched = !req.readableDidRead && !req.readableEncoding && !req.destroyed;
  const body: Buffer | null = isWhole && isUntouched ? req.read() : null;
  if (!body) return readStream(req, limits, fix);
  // The stream ends a tick later, and only then does a later body parser leave it alone.
  return new Promise((resolve) => nextTick(() => resolve(body)));
}

function declaredLength(req: IncomingMessage): number {
  return Number(req.headers['content-length']);
}

function keptBytes(holder: Holder): Buffer | string | undefined {
  return nonEmpty(holder.rawBody) ?? nonEmpty(holder.body);
}

function nonEmpty(value: unknown): Buffer | string | undefined {
  const kept = value === undefined ? undefined : asTextOrBuffer(value);
  return kept?.length ? kept : undefined;
}
