import type { IncomingMessage } from 'node:http';
import getRawBody from 'raw-body';
import {
  type BodyLimits,
  bodyAborted,
  bodyConsumed,
  bodyTimeout,
  bodyTooLarge,
} from '../delivery/body.ts';

/** An object on which a parser or a host may have left the body. */
interface Holder {
  rawBody?: unknown;
  body?: unknown;
}

export interface ReadBodyOptions {
  /** The framework's own request, where that is not the Node request itself. */
  holder?: object;
  /** What to tell a developer whose parser consumed the body. */
  fix?: string;
}

const DEFAULT_FIX = 'Run the webhook before any body parser, or keep the bytes in `req.rawBody`.';

/** Resolves to the bytes that something upstream kept, or else reads them from the request. */
export function readBody(
  req: IncomingMessage,
  limits: BodyLimits,
  { holder, fix = DEFAULT_FIX }: ReadBodyOptions = {},
): Promise<Uint8Array | string> {
  const kept = keptBytes(req as Holder) ?? (holder && keptBytes(holder));
  if (kept) return Promise.resolve(kept);
  // raw-body would hang on these, or return what is left of the body.
  if (req.readableDidRead || req.readableEncoding) return Promise.reject(bodyConsumed(fix));
  if (req.readableEnded) return Promise.resolve('');
  if (req.destroyed) return Promise.reject(bodyAborted());
  return readStream(req, limits);
}

function keptBytes({ rawBody, body }: Holder): Uint8Array | string | undefined {
  if (holdsBytes(rawBody)) return rawBody;
  return holdsBytes(body) ? body : undefined;
}

function holdsBytes(value: unknown): value is Uint8Array | string {
  return (value instanceof Uint8Array || typeof value === 'string') && value.length > 0;
}

function readStream(req: IncomingMessage, limits: BodyLimits): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(bodyTimeout(limits)), limits.bodyTimeoutMs).unref();
    const onClose = (): void => {
      clearTimeout(timer);
      reject(bodyAborted());
    };
    req.on('close', onClose);

    getRawBody(req, { limit: limits.maxBodyBytes }, (error, body) => {
      clearTimeout(timer);
      req.off('close', onClose);
      if (!error) return resolve(body);
      // Drained, so that a sender that is still writing gets to read the refusal.
      req.resume();
      reject(error.type === 'entity.too.large' ? bodyTooLarge(limits) : bodyAborted(error));
    });
    req.resume();
  });
}
