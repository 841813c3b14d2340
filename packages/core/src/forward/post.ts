import { retryAfterMs, retryAsAsked } from '../run/retry-after.ts';
import type { Destination } from './destination.ts';

interface Limits {
  timeoutMs: number;
  signal: AbortSignal | undefined;
}

/** Resolves on a 2xx. Its errors name the host, and hold nothing else of the request or the answer. */
export async function post(destination: Destination, body: string, limits: Limits): Promise<void> {
  const { ok, status, headers } = await headOfAnswer(destination, body, limits);
  if (ok) return;

  const waitMs = status >= 400 ? retryAfterMs({ headers }) : undefined;
  if (waitMs !== undefined) throw retryAsAsked(waitMs);
  const advice = status < 400 ? ' No redirect is followed, so give the final URL.' : '';
  // No `status`, which a framework would pass on to the sender.
  throw failure(destination, `answered ${status}.${advice}`, `HTTP_${status}`);
}

async function headOfAnswer(
  destination: Destination,
  body: string,
  { timeoutMs, signal }: Limits,
): Promise<Response> {
  signal?.throwIfAborted();
  const request = new AbortController();
  const abort = (): void => request.abort();
  const timer = setTimeout(abort, timeoutMs);
  signal?.addEventListener('abort', abort);
  try {
    const { url, headers } = destination;
    const init = { method: 'POST', headers, body, signal: request.signal };
    const response = await fetch(url, { ...init, redirect: 'manual' });
    // The status says it all, and the body may never end.
    response.body?.cancel().catch(() => {});
    return response;
  } catch (error) {
    signal?.throwIfAborted();
    if (request.signal.aborted) {
      throw failure(destination, `did not answer within ${timeoutMs} ms.`, 'ETIMEDOUT');
    }
    // Only the code is kept: the error of a broken answer holds its bytes.
    const { code = 'FETCH_FAILED' } = Object((error as Error).cause);
    throw failure(destination, `could not be reached, or broke off (${code}).`, code);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

function failure({ url }: Destination, what: string, code: string): Error {
  const message = `Hookonce: the destination of forward(), ${url.host}, ${what}`;
  return Object.assign(new Error(message), { code });
}
