import { scheduler } from 'node:timers/promises';

let coming: Promise<void> | undefined;

/** Resolves once the event loop has read its sockets. The callers of one turn share a promise. */
export function nextTurn(): Promise<void> {
  // Not `setImmediate`, which a test's fake timers would never call.
  coming ??= scheduler.yield().then(() => {
    coming = undefined;
  });
  return coming;
}

/** As `process.nextTick`, also under a test's fake timers, which put their `clock` on it. */
export function nextTick(callback: () => void): void {
  if ('clock' in process.nextTick) void nextTurn().then(callback);
  else process.nextTick(callback);
}
