import { type Need, whatIsMissing } from '../support/servers.ts';

/** Whether this machine lacks what a benchmark needs. If so, it says so. */
export function skipsWithout(need: Need): boolean {
  const missing = whatIsMissing([need]);
  if (missing) console.error(`Skipped a benchmark, because ${missing}.`);
  return missing !== undefined;
}
