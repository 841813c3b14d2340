import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import getRawBody from 'raw-body';
import { asTextOrBuffer } from '../../lib/bytes.ts';
import { nextTurn } from '../../lib/next-turn.ts';
import {
  type BodyLimits,
  bodyAborted,
  bodyConsumed,
  bodyTimeout,
  bodyTooLarge,
} from '../../request/body.ts';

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
  { holder, stream = req, fix = DEFAULT_FIX }: ReadBodyOptions = {},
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
  return (isWhole && isUntouched && req.read()) || readStream(req, limits, fix);
}

function declaredLength(req: IncomingMessage): number {
  return Number(req.headers['content-length']);
}

function keptBytes({ rawBody, body }: Holder): Buffer | string | undefined {
  return nonEmpty(rawBody) ?? nonEmpty(body);
}

function nonEmpty(value: unknown): Buffer | string | undefined {
  const kept = value === undefined ? undefined : asTextOrBuffer(value);
  return kept?.length ? kept : undefined;
}

function readStream(stream: Readable, limits: BodyLimits, fix: string): Promise<Buffer | string> {
  // raw-body would hang on these, or return what is left of the body.
  if (stream.readableDidRead || stream.readableEncoding) return Promise.reject(bodyConsumed(fix));
  if (stream.readableEnded) return Promise.resolve('');
  if (stream.destroyed) return Promise.reject(bodyAborted());

  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(bodyTimeout(limits)), limits.bodyTimeoutMs).unref();
    const onClose = (): void => {
      clearTimeout(timer);
      reject(bodyAborted());
    };
    stream.on('close', onClose);

    getRawBody(stream, { limit: limits.maxBodyBytes }, (error, body) => {
      clearTimeout(timer);
      stream.off('close', onClose);
      if (!error) return resolve(body);
      // Drained, so that a sender that is still writing gets to read the refusal.
      stream.resume();
      reject(error.type === 'entity.too.large' ? bodyTooLarge(limits) : bodyAborted(error));
    });
    stream.resume();
  });
}
