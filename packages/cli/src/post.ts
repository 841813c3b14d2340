import type { SignedDelivery } from '@hookonce/core/testing';

export type Outgoing = SignedDelivery<string | Uint8Array>;

export interface Target {
  url: URL;
  /** What a provider that signs the URL would sign. */
  publicUrl: string;
  /** The user's own headers, which win over the delivery's. */
  headers: Record<string, string>;
  timeoutMs: number;
  secret: string;
}

export interface Reply {
  /** Absent when no answer came. */
  status?: number;
  /** The start of the body, or why there was no answer. Print a body only through `excerpt`. */
  text: string;
  durationMs: number;
}

const READ_BYTES = 16 * 1024;

export function isSuccess({ status = 0 }: Reply): boolean {
  return status >= 200 && status < 300;
}

export function isRedirect({ status = 0 }: Reply): boolean {
  return status >= 300 && status < 400;
}

/** Posts as a provider does: a redirect is an answer, not followed. */
export async function post(target: Target, { url, headers, body }: Outgoing): Promise<Reply> {
  const startedAt = performance.now();
  const elapsed = (): number => Math.round(performance.now() - startedAt);
  try {
    const response = await fetch(url ?? target.url, {
      method: 'POST',
      headers: { ...headers, ...target.headers },
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(target.timeoutMs),
    });
    const text = await readStart(response);
    return { status: response.status, text, durationMs: elapsed() };
  } catch (error) {
    return { text: whyNoAnswer(error as Error, target), durationMs: elapsed() };
  }
}

async function readStart({ body }: Response): Promise<string> {
  let start = Buffer.alloc(0);
  for await (const chunk of body ?? []) {
    start = Buffer.concat([start, chunk]);
    if (start.length >= READ_BYTES) break;
  }
  return start.toString().trim();
}

function whyNoAnswer(error: Error, { timeoutMs }: Target): string {
  if (error.name === 'TimeoutError') return `no answer within ${timeoutMs} ms`;
  const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
  return `no answer (${code ?? message})`;
}
