import { describe, test } from 'vitest';
import { type Need, whatIsMissing } from './servers.ts';

/** A suite that says why it is skipped without its servers, or fails if they are required. */
export function describeWith(needs: readonly Need[], title: string, suite: () => void): void {
  const missing = whatIsMissing(needs);
  if (missing === undefined) {
    describe(title, suite);
  } else if (process.env.HOOKONCE_REQUIRE_SERVERS === '1') {
    test(title, () => {
      throw new Error(`HOOKONCE_REQUIRE_SERVERS is set, but ${missing}.`);
    });
  } else {
    // Not `console`, which a reporter may hide for a file that passes.
    process.stderr.write(`Skipped "${title}": ${missing}.\n`);
    describe.skip(title, suite);
  }
}
