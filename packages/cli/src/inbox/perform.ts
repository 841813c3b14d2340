import type { Changes, Plan } from '@hookonce/core/internal';
import { messageOf } from './errors.ts';
import type { Terminal } from './terminal.ts';
import { formatCount } from './text.ts';

const PROGRESS_EVERY_MS = 250;

/** Runs a plan that has been confirmed, and shows how far it is. Resolves to the plan where it ends or is stopped. */
export async function perform(
  changes: Changes,
  plan: Plan,
  consent: Parameters<Changes['confirm']>[1],
  terminal: Terminal,
): Promise<Plan> {
  const stop = new AbortController();
  function interrupt(): void {
    terminal.say('Stopping. Another Ctrl-C leaves at once, and a worker then finishes the change.');
    stop.abort();
  }
  terminal.host.once('SIGINT', interrupt);
  terminal.host.once('SIGTERM', interrupt);
  const stopShowing = showProgress(changes, plan, terminal);
  const end = await changes
    .confirm(plan, consent, { signal: stop.signal })
    .catch((error) => {
      throw new Error(
        `It has not finished. If it has begun, a running worker goes on with it. The cause: ${messageOf(error)}`,
      );
    })
    .finally(stopShowing);

  if (end === undefined) throw new Error('The count has expired. Run the command again.');
  return end;
}

/** Returns the function that ends it. */
function showProgress(changes: Changes, { id }: Plan, terminal: Terminal): () => void {
  let timer: NodeJS.Timeout | undefined = setTimeout(show, PROGRESS_EVERY_MS);

  async function show(): Promise<void> {
    // If the database is failing, the change itself reports that.
    const plan = await changes.read(id).catch(() => undefined);
    if (!timer) return;
    if (plan) terminal.progress(`Done: ${formatCount(plan.count)} of ${formatCount(plan.planned)}`);
    timer.refresh();
  }

  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}
