import { withTimeout } from '../lib/promises.ts';

/** How long a refused sender may pause, and may go on in all, before it is answered regardless. */
const DISCARD_PAUSE_MS = 250;
const DISCARD_TOTAL_MS = 5_000;

/** Whether the connection ends with this request. */
export function asksToClose(connection: string | null | undefined): boolean {
  return /\bclose\b/i.test(connection ?? '');
}

/**
 * Waits while a refused body is still arriving. `skipSome` drops the next part of it, and resolves
 * to false at its end. A connection that is closed on unread bytes is reset, and a proxy that is
 * still writing then reports 502 in the place of our answer.
 */
export async function discardWhileArriving(skipSome: () => Promise<boolean>): Promise<void> {
  const deadline = performance.now() + DISCARD_TOTAL_MS;
  try {
    while (performance.now() < deadline && (await withTimeout(skipSome(), DISCARD_PAUSE_MS)));
  } catch {
    // The sender has paused or left.
  }
}
