import { withTimeout } from '../../lib/promises.ts';
import {
  type BodyLimits,
  bodyAborted,
  bodyConsumed,
  bodyTimeout,
  bodyTooLarge,
} from '../../request/body.ts';

export async function readBody(request: Request, limits: BodyLimits): Promise<Uint8Array | string> {
  if (request.bodyUsed || request.body?.locked) {
    throw bodyConsumed('Pass the request before anything reads it, or pass a clone made earlier.');
  }
  if (!request.body) return '';

  const reader = request.body.getReader();
  try {
    const tooSlow = (): Error => bodyTimeout(limits);
    const body = await withTimeout(collect(reader, limits), limits.bodyTimeoutMs, tooSlow);
    // Some hosts end the stream quietly when the sender has left.
    const isCut = body.length < Number(request.headers.get('content-length'));
    if (isCut && request.signal.aborted) throw bodyAborted();
    return body;
  } finally {
    // Not `cancel()`: some hosts then destroy the socket before the refusal is sent.
    reader.releaseLock();
  }
}

async function collect(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  limits: BodyLimits,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  while (length <= limits.maxBodyBytes) {
    const { done, value } = await reader
      .read()
      .catch((cause) => Promise.reject(bodyAborted(cause)));
    if (done) return Buffer.concat(chunks, length);
    chunks.push(value);
    length += value.length;
  }
  throw bodyTooLarge(limits);
}
