import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import getRawBody from 'raw-body';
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

const DEFAULT_FIX = 'Run the webhook before any body parser, or keep the bytes in `req.rawBody`.';

/** Resolves to the bytes that something upstream kept, or else reads them from the request. */
export function readBody(
  req: IncomingMessage,
  limits: BodyLimits,
  { holder, stream = req, fix = DEFAULT_FIX }: ReadBodyOptions = {},
): Promise<Uint8Array | string> {
  const kept = keptBytes(req as Holder) ?? (holder && keptBytes(holder));
  if (kept) return Promise.resolve(kept);
  // raw-body would hang on these, or return what is left of the body.
  if (stream.readableDidRead || stream.readableEncoding) return Promise.reject(bodyConsumed(fix));
  if (stream.readableEnded) return Promise.resolve('');
  if (stream.destroyed) return Promise.reject(bodyAborted());
  return readStream(stream, limits);
}

function keptBytes({ rawBody, body }: Holder): Uint8Array | string | undefined {
  if (holdsBytes(rawBody)) return rawBody;
  return holdsBytes(body) ? body : undefined;
}

function holdsBytes(value: unknown): value is Uint8Array | string {
  return (value instanceof Uint8Array || typeof value === 'string') && value.length > 0;
}

function readStream(stream: Readable, limits: BodyLimits): Promise<Buffer> {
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
