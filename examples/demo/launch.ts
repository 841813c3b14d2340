import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const SECRET = 'example-secret';

export interface RunningExample {
  origin: string;
  /** How many documents the app has recorded as signed. */
  recorded(): number;
  /** Takes the ledger's folder away for a while, so that the app's own write fails. */
  duringOutage<T>(action: () => Promise<T>): Promise<T>;
  stop(): void;
}

/** Starts an example app as its own process, on a free loopback port and with its own ledger. */
export async function launch(example: string): Promise<RunningExample> {
  const scratch = mkdtempSync(join(tmpdir(), 'hookonce-example-'));
  const folder = join(scratch, 'ledger');
  const ledger = join(folder, 'signed.ndjson');
  mkdirSync(folder);

  const app = fileURLToPath(new URL(`../${example}/app.ts`, import.meta.url));
  const child = spawn(process.execPath, ['--import', 'tsx', app], {
    env: {
      ...process.env,
      PORT: '0',
      LEDGER_FILE: ledger,
      SURESIGN_SECRET: SECRET,
      SIGNCLAD_SECRET: SECRET,
      BB_SIGN_SECRET: SECRET,
      CECURSIGN_SECRET: SECRET,
    },
  });
  let log = '';
  child.stderr.on('data', (chunk) => {
    log += chunk;
  });
  function stop(): void {
    child.kill();
    rmSync(scratch, { recursive: true });
  }

  for await (const line of createInterface(child.stdout)) {
    const port = /^Listening on port (\d+)$/.exec(line)?.[1];
    if (!port) continue;
    return {
      origin: `http://127.0.0.1:${port}`,
      recorded: () =>
        existsSync(ledger) ? readFileSync(ledger, 'utf8').split('\n').length - 1 : 0,
      async duringOutage(action) {
        renameSync(folder, `${folder}-away`);
        return action().finally(() => renameSync(`${folder}-away`, folder));
      },
      stop,
    };
  }
  stop();
  throw new Error(`The ${example} example did not start:\n${log}`);
}
