import type { IncomingMessage } from 'node:http';
import { asksToClose, discardWhileArriving } from '../../request/discard.ts';

/** Lets a refused sender finish. Node does that by itself only on a connection that stays open. */
export async function discardBody(req: IncomingMessage): Promise<void> {
  if (req.httpVersion !== '1.0' && !asksToClose(req.headers.connection)) return;
  let onProgress = (): void => {};
  const notify = (): void => onProgress();
  req.on('data', notify).on('end', notify).resume();
  await discardWhileArriving(
    () =>
      new Promise((resolve) => {
        if (req.complete || req.destroyed) resolve(false);
        onProgress = () => resolve(true);
      }),
  );
  req.off('data', notify).off('end', notify);
}
