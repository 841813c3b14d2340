import { HookonceError } from '../errors.ts';

/** `task` completes the sentence "The inbox failed to ...". */
export function inboxUnavailable(task: string, cause: unknown): HookonceError {
  // A copy, because one failed statement is the cause for a whole group of events.
  if (cause instanceof HookonceError) return new HookonceError(cause.code, cause.message);
  const message = `The inbox failed to ${task}. Check its database, and see \`cause\`.`;
  return new HookonceError('store_unavailable', message, { cause });
}

/** Throws unless the tables are of the version that this code reads and writes. */
export function checkSchemaVersion(found: number, supported: number): void {
  if (found === supported) return;
  const fix =
    found > supported
      ? 'Upgrade Hookonce in this process.'
      : "Apply the inbox's DDL, or leave `createTables` on.";
  const state = found === 0 ? 'do not exist' : `are at version ${found}, not ${supported}`;
  throw new HookonceError('store_unavailable', `The inbox's tables ${state}. ${fix}`);
}
