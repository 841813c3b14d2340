import type { Provider } from '@hookonce/core';
import { isRedirect, isSuccess, type Reply } from '../post.ts';

/** What the responses showed. `fix` replaces the check's own where they point elsewhere. */
export interface Finding {
  result: 'pass' | 'fail' | 'skip';
  detail: string;
  fix?: string;
}

const BUSY = [409, 429, 503];
// Hookonce's own word for "the handler ran". Other receivers do not show that.
const PROCESSED = '{"status":"processed"}';

export const skip = (detail: string): Finding => ({ result: 'skip', detail });

export function finding(passed: boolean, detail: string, fix?: string): Finding {
  return passed ? { result: 'pass', detail } : { result: 'fail', detail, fix };
}

function summarise(replies: Reply[]): string {
  return replies.map(({ status, text }) => status ?? text).join(', ');
}

export function expectAccepted(replies: Reply[], { acknowledgement }: Provider<object>): Finding {
  const detail = summarise(replies);
  if (replies.some(isRedirect)) {
    return finding(false, detail, 'Providers do not follow redirects. Use the final URL.');
  }
  if (!replies.every(isSuccess)) return finding(false, detail);
  if (acknowledgement && !replies.every(({ text }) => text.includes(acknowledgement))) {
    return finding(false, `${detail} without the text`, `Answer with "${acknowledgement}".`);
  }
  return finding(true, detail);
}

/** For several copies of one event. Concurrent ones may be told to come back. */
export function expectOneRun(
  replies: Reply[],
  provider: Provider<object>,
  { mayBeBusy }: { mayBeBusy: boolean },
): Finding {
  const detail = summarise(replies);
  const runs = replies.filter(({ text }) => text === PROCESSED).length;
  if (runs > 1) return finding(false, `${detail}: "processed" ${runs} times`);
  const isBusy = (status: number): boolean =>
    BUSY.includes(status) && (status >= 500 || provider.retries?.when !== 'on 5xx');
  const answered = replies.filter(({ status = 0 }) => !(mayBeBusy && isBusy(status)));
  if (answered.length === 0) return finding(false, detail);
  return { ...expectAccepted(answered, provider), detail };
}

export function expectRefused(replies: Reply[]): Finding {
  const detail = summarise(replies);
  if (replies.some(isSuccess)) return finding(false, `${detail}: acknowledged`);
  return finding(
    replies.every(({ status = 0 }) => status >= 400 && status < 500),
    detail,
    'Answer 401. A 5xx or no answer suggests that the verifier throws on this input.',
  );
}
