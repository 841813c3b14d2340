import { styleText } from 'node:util';
import { unicodeEscape } from '@hookonce/core/internal';
import type { Host } from './command.ts';

const COLOURS = { good: 'green', bad: 'red', quiet: 'dim' } as const;

/** A line for people. `label` is painted by `tone`. */
export interface Line {
  label?: string;
  tone?: keyof typeof COLOURS;
  text: string;
}

/** Escapes whatever a terminal would act on, or would reorder the line for. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, unicodeEscape);
}

export function render({ label, tone, text }: Line, { stdout, env }: Host): string {
  if (label === undefined) return printable(text);
  const hasColour = stdout.isTTY && !env.NO_COLOR;
  const painted =
    hasColour && tone ? styleText(COLOURS[tone], label, { validateStream: false }) : label;
  return `${painted}  ${printable(text)}`;
}

/** Returns the function that prints one result, as JSON or as lines. */
export function createPrinter(
  host: Host,
  json: boolean | undefined,
): (result: object, lines: Line[]) => void {
  return (result, lines) => {
    const output = json
      ? [printable(JSON.stringify(result))]
      : lines.map((line) => render(line, host));
    host.stdout.write(`${output.join('\n')}\n`);
  };
}
