import { createInterface } from 'node:readline';
import { type Host, UsageError } from '../command.ts';
import { type Line, printable, render } from '../output.ts';

const CLEAR_LINE = '\r\u001b[K';
const LOG_PROGRESS_EVERY_MS = 2_000;

/** Results go to stdout, and all else to stderr. Every line is escaped on its way out. */
export class Terminal {
  readonly host: Host;
  #isShowingProgress = false;
  #loggedAt = -Infinity;

  constructor(host: Host) {
    this.host = host;
  }

  /** Waits for a slow reader, and resolves to false if it has left, as `head` does. */
  print(lines: (Line | string)[]): Promise<boolean> {
    this.#clearProgress();
    const { host } = this;
    const text = lines
      .map((line) => `${render(typeof line === 'string' ? { text: line } : line, host)}\n`)
      .join('');
    return new Promise((resolve) => host.stdout.write(text, (error) => resolve(!error)));
  }

  result(
    { json }: { json?: boolean | undefined },
    value: object,
    lines: (Line | string)[],
  ): Promise<boolean> {
    return this.print(json ? [JSON.stringify(value)] : lines);
  }

  say(...lines: string[]): void {
    this.#clearProgress();
    for (const line of lines) this.host.stderr.write(`${printable(line)}\n`);
  }

  progress(text: string): void {
    if (this.host.stderr.isTTY) {
      this.host.stderr.write(CLEAR_LINE + printable(text));
      this.#isShowingProgress = true;
    } else if (performance.now() - this.#loggedAt >= LOG_PROGRESS_EVERY_MS) {
      this.#loggedAt = performance.now();
      this.say(text);
    }
  }

  /** Resolves to whether the change may be made. */
  async consents({ yes }: { yes?: boolean | undefined }, question: string): Promise<boolean> {
    if (yes) return true;
    const { stdin, stderr } = this.host;
    if (!stdin.isTTY || !stderr.isTTY) {
      throw new UsageError('Nothing was changed, because there is no terminal to ask. Pass --yes.');
    }
    this.#clearProgress();
    stderr.write(`${printable(question)} [y/N] `);
    for await (const answer of createInterface({ input: stdin })) {
      if (/^y(es)?$/i.test(answer.trim())) return true;
      break;
    }
    this.say('Nothing was changed.');
    return false;
  }

  #clearProgress(): void {
    if (this.#isShowingProgress) this.host.stderr.write(CLEAR_LINE);
    this.#isShowingProgress = false;
  }
}
