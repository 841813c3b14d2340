import type { ErrorCode, HookonceError } from '../errors.ts';
import { isError } from '../lib/is-error.ts';
import { unicodeEscape } from '../lib/quote.ts';

const QUIET_MS = 60_000;
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const IDENTIFIER = /^\w{1,64}$/;
// How our packages begin a message about a mistake in the app. These name the fix, and no payload.
const OWN_MESSAGE = /^Hookonce: .*/;

/** The default `onError`. Anyone can cause a refusal, so those cannot flood the log. */
export function createErrorLog(namespace: string): (error: HookonceError) => void {
  const quietUntil = new Map<ErrorCode, number>();

  return ({ code, key, message, cause }) => {
    if ((code !== 'handler_failed' && code !== 'gave_up') || key === undefined) {
      const now = Date.now();
      if (now < (quietUntil.get(code) ?? 0)) return;
      quietUntil.set(code, now + QUIET_MS);
    }
    // The message of a `giveUp` is the app's, and may quote a delivery.
    const text = message.replace(UNSAFE, unicodeEscape);
    console.error('%s', `[hookonce] ${code} (${key ?? namespace}): ${text}${outline(cause)}`);
  };
}

// A foreign message may quote a payload or a secret. Its class, code and stack frames do not.
export function outline(cause: unknown): string {
  if (!isError(cause)) return '';
  const { name, code, message, stack = '' } = cause as NodeJS.ErrnoException;
  const label = [name, code].filter((part) => typeof part === 'string' && IDENTIFIER.test(part));
  const messageAt = stack.indexOf(message);
  const frames = (messageAt === -1 ? '' : stack.slice(messageAt + message.length))
    .split('\n')
    .slice(1)
    .filter((line) => line.startsWith('    at '))
    // V8 puts this before every handler of an `on` literal, and it says nothing.
    .map((line) => line.replace('at Object.', 'at '));
  const text = OWN_MESSAGE.exec(message)?.[0] ?? 'pass `onError` for its message';
  return [`\n  cause: ${label.join(' ')} (${text})`, ...frames].join('\n');
}
