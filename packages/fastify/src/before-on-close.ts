import type { FastifyInstance } from 'fastify';

/**
 * Runs `task` when the server has closed, and before the app's `onClose` hooks end what it needs.
 * Those run last added first, so this adds one at the last moment. A `preClose` hook could not do
 * the waiting itself: Fastify gives up on one after `pluginTimeout`.
 */
export function beforeOnClose(app: FastifyInstance, task: () => Promise<void>): void {
  app.addHook('preClose', async () => {
    // What `addHook('onClose')` calls. That refuses an app that has started.
    (app as unknown as { onClose(hook: typeof task): void }).onClose(task);
  });
  // For an app that never became ready, or whose own `preClose` hook threw.
  app.addHook('onClose', task);
}
