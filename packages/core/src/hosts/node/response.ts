import type { ServerResponse } from 'node:http';
import type { Answer } from '../../receiver/answer.ts';
import type { AppAnswer } from '../../run/exchange.ts';

/** Sends the answer, unless something else has answered already. */
export function sendAnswer(res: ServerResponse, answer: Answer | undefined): void {
  if (!answer || res.headersSent) return;
  res.statusCode = answer.status;
  for (const [name, value] of Object.entries(answer.headers)) {
    // HTTP/2 forbids this header, and Node warns of it.
    if (name !== 'connection' || res.req?.httpVersionMajor !== 2) res.setHeader(name, value);
  }
  res.end(answer.body);
}

/**
 * Resolves when the application ends the response. No event marks that moment: `finish` never
 * fires after a hang-up, and `close` says nothing about the application.
 */
export function whenEnded(res: ServerResponse): Promise<AppAnswer> {
  return new Promise((resolve) => {
    if (res.writableEnded) return resolve({ status: res.statusCode });
    const { end } = res;
    // Declared apart: V8 puts a function literal that is assigned to a property straight into the
    // old generation, where it would keep the whole request alive until a full collection.
    function endAndResolve(this: ServerResponse, ...args: unknown[]): ServerResponse {
      // First, because a call that throws has ended nothing.
      const returned = Reflect.apply(end, this, args);
      resolve({ status: res.statusCode });
      return returned;
    }
    res.end = endAndResolve;
  });
}
