// What the e-signature clients share. Some providers answer 200 with an unfinished file, so no
// file is asked for before the status says "completed".
import { giveUp, type Provider } from '@hookonce/core';
import {
  aName,
  aSignal,
  checkOptions,
  isJsonObject,
  RecentSet,
  type Rule,
  retryAfterMs,
  wholeNumber,
  withLeastDelay,
} from '@hookonce/core/internal';
import type { DocumentApi, DocumentCall, DocumentFile } from '../esign/document-api.ts';
import { type DocumentStatus, OPEN_STATUSES } from '../esign/state.ts';
import { reconciledType } from '../shared/reconciled.ts';
import { ApiError } from './error.ts';
import { type ExpectedFile, fileIn, withOwnNames } from './files.ts';
import { type ApiRequest, type Call, createHttp, type Vendor } from './http.ts';
import { API_RULES, type ApiOptions } from './options.ts';
import { DEFAULT_WAIT_MS, putOff } from './rate-limit.ts';
import { type Reply, text } from './reply.ts';

export interface DocumentApiOptions extends ApiOptions {
  /** For all the files of one call together. Default 100 MiB. */
  maxFileBytes?: number | undefined;
}

export const DOCUMENT_RULES: Record<keyof DocumentApiOptions, Rule> = {
  ...API_RULES,
  maxFileBytes: wholeNumber(1, 2 ** 31 - 1),
};

/** The requests of one call about one document. */
export interface Asking {
  id: string;
  event: DocumentCall['event'];
  /** The reply to the vendor's `read`. One call makes that request once. */
  document(): Promise<Reply>;
  /** A 410 gives up. */
  send(request: ApiRequest): Promise<Reply>;
  /** 202, and the statuses in `allow`, mean "not ready". */
  file(request: ApiRequest, expected: ExpectedFile): Promise<DocumentFile>;
  /** To throw. `why` completes "the document ...". */
  notReady(waitMs?: number, why?: string): Error;
  /** The same, for what no retry can change. */
  lost(why: string): Error;
}

export interface DocumentVendor extends Vendor {
  provider: Provider<object>;
  readEveryMs?: number;
  /** The request for the document. */
  read(id: string): ApiRequest;
  statusOf(document: Reply, asking: Asking): DocumentStatus | Promise<DocumentStatus>;
  signedFiles(asking: Asking): Promise<DocumentFile[]>;
  auditTrail(asking: Asking): Promise<DocumentFile>;
}

const DEFAULT_MAX_FILE_BYTES = 100 * 1024 * 1024;
const MAX_REMEMBERED = 1_000;
const DELETED = 'is deleted at the provider';

const CALL_RULES: Record<keyof DocumentCall, Rule> = {
  signal: aSignal,
  event: {
    expected: 'an event, such as the `event` of the change that esign() gives a handler',
    accepts: (value) => isJsonObject(value) && 'type' in value && 'payload' in value,
  },
};

/** The options must have passed `DOCUMENT_RULES`. */
export function createDocumentApi(
  vendor: DocumentVendor,
  options: DocumentApiOptions,
): DocumentApi {
  const { name, provider, readEveryMs } = vendor;
  const http = createHttp(vendor, options);
  /** Under `readEveryMs`, the status, the files and the trail of a document share one read. */
  const completed = new RecentSet<string>(MAX_REMEMBERED);

  function askingFor(id: string, { signal, event }: DocumentCall): Asking {
    const call: Call = { onRateLimit: 'retryLater', signal };
    let bytesLeft = options.maxFileBytes ?? DEFAULT_MAX_FILE_BYTES;
    const lost = (why: string, cause?: unknown): Error =>
      giveUp(`In ${name}, the document ${why}.`, { cause });
    const notReady = (waitMs = DEFAULT_WAIT_MS, why = 'has no file ready yet'): Error =>
      putOff(`In ${name}, the document ${why}.`, Math.max(readEveryMs ?? 0, waitMs), 'event');
    const send = (request: ApiRequest): Promise<Reply> =>
      http.send(request, call).catch((error) => {
        throw error instanceof ApiError && error.httpStatus === 410 ? lost(DELETED, error) : error;
      });
    let document: Promise<Reply> | undefined;

    async function file(request: ApiRequest, expected: ExpectedFile): Promise<DocumentFile> {
      const allow = [410, ...(request.allow ?? [])];
      const reply = await http
        .download({ ...request, allow, maxBytes: bytesLeft }, call)
        .catch((error) => {
          // A long error page says nothing of the file's size, so that is tried again.
          if (error?.code !== 'api_reply_too_large' || error.httpStatus > 299) throw error;
          throw lost('has files larger than `maxFileBytes`. Raise it, and replay the event', error);
        });
      if (reply.status === 410) {
        const isLink = 'url' in request || reply.isForeign;
        throw isLink ? reply.invalid('says that the link has expired') : lost(DELETED);
      }
      if (reply.status === 202 || reply.status > 299) throw notReady(retryAfterMs(reply));
      bytesLeft -= reply.bytes.length;
      return fileIn(reply, expected);
    }

    const readOnce = (): Promise<Reply> => {
      document ??= send(vendor.read(id));
      return document;
    };
    return { id, event, document: readOnce, send, file, notReady, lost };
  }

  async function statusOf(asking: Asking): Promise<DocumentStatus> {
    if (completed.has(asking.id)) return 'completed';
    const status = await vendor.statusOf(await asking.document(), asking);
    if (readEveryMs && status === 'completed') completed.add(asking.id);
    return status;
  }

  async function checkCompleted(asking: Asking): Promise<void> {
    // `reconcile` has just read it, most likely in another process.
    if (readEveryMs && isReconciledCompletion(asking)) return;
    const status = await statusOf(asking);
    if (OPEN_STATUSES.includes(status)) {
      throw asking.notReady(DEFAULT_WAIT_MS, `is still ${status} at the provider`);
    }
    if (status !== 'completed') {
      throw asking.lost(`is ${status} at the provider, so it has no signed file`);
    }
  }

  const method =
    <Result>(methodName: string, work: (asking: Asking) => Promise<Result>) =>
    async (documentId: string, call: DocumentCall = {}): Promise<Result> => {
      checkOptions(`${methodName}()`, call, CALL_RULES);
      if (!aName.accepts(documentId)) {
        throw new TypeError(`Hookonce: ${methodName}() takes a document's id, as text.`);
      }
      try {
        return await work(askingFor(documentId, call));
      } catch (error) {
        throw readEveryMs && error instanceof ApiError ? withLeastDelay(error, readEveryMs) : error;
      }
    };

  return {
    provider,
    readEveryMs,
    status: method('status', statusOf),
    signedFiles: method('signedFiles', async (asking) => {
      await checkCompleted(asking);
      const files = await vendor.signedFiles(asking);
      if (files.length === 0) throw asking.notReady();
      return withOwnNames(files);
    }),
    auditTrail: method('auditTrail', async (asking) => {
      await checkCompleted(asking);
      return vendor.auditTrail(asking);
    }),
  };
}

const isReconciledCompletion = ({ id, event }: Asking): boolean =>
  event?.type === reconciledType('completed') && event.subject === id;

/** What a word in a reply means, in any letter case. One that is not listed is an error. */
export function meaningAt<Meaning>(
  reply: Reply,
  path: string,
  meanings: Readonly<Record<string, Meaning>>,
  from?: unknown,
): Meaning {
  const word = reply.read(path, text, from).toLowerCase();
  if (Object.hasOwn(meanings, word)) return meanings[word] as Meaning;
  const shown = /^[a-z._ -]{1,40}$/.test(word) ? ` ("${word}")` : '';
  throw reply.invalid(`has a \`${path}\` that Hookonce does not know${shown}`);
}

/** One at a time, so that their size together stays bounded. */
export async function inTurn<Item>(
  items: readonly Item[],
  fetchOne: (item: Item) => Promise<DocumentFile>,
): Promise<DocumentFile[]> {
  const files: DocumentFile[] = [];
  for (const item of items) files.push(await fetchOne(item));
  return files;
}
