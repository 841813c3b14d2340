// One request with its redirects, under one time limit. Only this file sees the token.
import { unlessAborted } from '@hookonce/core/internal';
import { ApiError, type Fail } from './error.ts';
import { type ApiOptions, isToken } from './options.ts';
import { Reply } from './reply.ts';

interface Exchange {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body: string | null;
  /** The only origin that gets the token. */
  home: URL;
  /** Whether another origin may be asked, without the token. */
  mayLeave: boolean;
  token: ApiOptions['token'];
  authorize(token: string): Record<string, string>;
  maxBytes: number;
  timeoutMs: number;
  signal: AbortSignal | undefined;
  fail: Fail;
}

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

export async function exchange(request: Exchange): Promise<Reply> {
  const { signal, timeoutMs, fail } = request;
  signal?.throwIfAborted();
  const stop = new AbortController();
  const abort = (): void => stop.abort(signal?.reason);
  const timeOut = (): void => stop.abort(fail('api_timeout', `took over ${timeoutMs} ms.`));
  const timer = setTimeout(timeOut, timeoutMs);
  signal?.addEventListener('abort', abort);
  try {
    // `fetch` heeds the signal by itself, but a token function does not.
    return await unlessAborted(follow(request, stop.signal), stop.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

async function follow(request: Exchange, signal: AbortSignal): Promise<Reply> {
  const { method, body, home, fail } = request;
  let { url } = request;
  let hasLeft = false;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    // Another origin must not be able to send us back to a path of its choice with the token.
    hasLeft ||= url.origin !== home.origin;
    if (hasLeft && !(request.mayLeave && ['https:', home.protocol].includes(url.protocol))) {
      throw fail('api_reply_invalid', 'was pointed away from `baseUrl`, and did not follow.');
    }
    const headers = hasLeft ? {} : { ...request.headers, ...(await credentialsOf(request)) };
    try {
      const response = await fetch(url, { method, headers, body, signal, redirect: 'manual' });
      const location = REDIRECTS.includes(response.status) && response.headers.get('location');
      if (!location) return new Reply(response, await bytesOf(response, request), fail, hasLeft);
      await response.body?.cancel();
      url = new URL(location, url);
    } catch (error) {
      if (error instanceof ApiError) throw error;
      // Only the code is kept: the error of a broken reply holds its bytes.
      const { code = 'FETCH_FAILED' } = Object((error as Error | undefined)?.cause);
      throw fail('api_unreachable', `got no connection, or it broke off (${code}).`);
    }
  }
  throw fail('api_reply_invalid', `was redirected over ${MAX_REDIRECTS} times.`);
}

async function credentialsOf({ token, authorize }: Exchange): Promise<Record<string, string>> {
  const given = typeof token === 'function' ? await token() : token;
  if (isToken(given)) return authorize(given.trim());
  throw new TypeError('Hookonce: the `token` function must return one line of ASCII text.');
}

/** Counted after decompression. Leaving the loop closes the connection. */
async function bytesOf({ body, status }: Response, { maxBytes, fail }: Exchange): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw fail('api_reply_too_large', `got over ${maxBytes} bytes.`, status);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
