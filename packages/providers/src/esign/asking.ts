// Asking a provider about one document after another, at the pace that it allows.
import { setTimeout as sleep } from 'node:timers/promises';
import { controlIn, putOffOf, unlessAborted } from '@hookonce/core/internal';
import { ApiError } from '../api/error.ts';
import { MAX_WAITED_MS, MAX_WAITS } from '../api/rate-limit.ts';
import type { StatusApi } from './document-api.ts';
import type { ListedDocument } from './reading.ts';
import { DOCUMENT_STATUSES, type DocumentStatus } from './state.ts';

type Answer = DocumentStatus | 'deleted' | 'not found' | 'too soon';

/** For each inbox, when each document may be read again. It outlives a client. */
const nextReads = new WeakMap<object, Map<string, number>>();

export function askerFor(
  inbox: object,
  api: StatusApi,
  signal: AbortSignal | undefined,
): (document: ListedDocument) => Promise<Answer> {
  const reads = nextReads.get(inbox) ?? new Map<string, number>();
  nextReads.set(inbox, reads);
  for (const [ref, atMs] of reads) if (atMs <= Date.now()) reads.delete(ref);

  return async ({ ref, state }) => {
    if (reads.has(ref)) return 'too soon';
    if (api.readEveryMs) reads.set(ref, Date.now() + api.readEveryMs);
    return patiently(() => statusOf(api, state.documentId, signal), signal);
  };
}

async function statusOf(
  api: StatusApi,
  documentId: string,
  signal: AbortSignal | undefined,
): Promise<Answer> {
  let status: DocumentStatus;
  try {
    status = await unlessAborted(api.status(documentId, { signal }), signal);
  } catch (error) {
    const { httpStatus } = Object(controlIn(error)?.cause ?? error);
    if (httpStatus === 410) return 'deleted';
    // That is also the answer to a token of another account, so it ends nothing.
    if (httpStatus === 404) return 'not found';
    throw error;
  }
  if (DOCUMENT_STATUSES.includes(status)) return status;
  throw new TypeError(
    `Hookonce: \`status\` of a client must resolve to one of ${DOCUMENT_STATUSES.join(', ')}.`,
  );
}

/** A client throws `retryLater` to free a worker. A job can wait. */
async function patiently<T>(call: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  const deadline = Date.now() + MAX_WAITED_MS;
  for (let waits = 0; ; waits++) {
    try {
      return await call();
    } catch (error) {
      const putOff = putOffOf(error);
      if (!putOff) throw error;
      if (waits === MAX_WAITS || putOff.untilMs > deadline) {
        throw new ApiError(
          'api_rate_limited',
          'Hookonce: reconcile() is rate limited for too long.',
        );
      }
      await sleep(Math.max(0, putOff.untilMs - Date.now()), undefined, { signal });
    }
  }
}
