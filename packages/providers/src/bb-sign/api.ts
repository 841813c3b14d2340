import type { JsonObject } from '@hookonce/core';
import { checkOptions, retryAfterMs } from '@hookonce/core/internal';
import {
  type Asking,
  createDocumentApi,
  DOCUMENT_RULES,
  type DocumentApiOptions,
  inTurn,
  meaningAt,
} from '../api/documents.ts';
import { segment } from '../api/options.ts';
import { object, objects, optional, type Reply, text } from '../api/reply.ts';
import type { DocumentApi, DocumentFile } from '../esign/document-api.ts';
import type { DocumentStatus } from '../esign/state.ts';
import { listAt } from '../shared/read-payload.ts';
import { bbSign } from './index.ts';

const STATUSES: Record<string, DocumentStatus> = {
  draft: 'draft',
  sent: 'sent',
  in_progress: 'in_progress',
  completed: 'completed',
  cancelled: 'voided',
  expired: 'expired',
};
const AVAILABILITIES = {
  available: 'ready',
  restored: 'ready',
  archived: 'archived',
  restore_in_progress: 'restoring',
  deleted: 'deleted',
} as const;
const CERTIFICATES = {
  issued: 'ready',
  pending: 'pending',
  failed: 'failed',
  unavailable: 'unavailable',
  expired: 'expired',
} as const;
// A restore takes hours.
const RESTORE_WAIT_MS = 3_600_000;

const pathOf = (id: string): string => `/api/v1/envelopes/${segment(id)}`;

/**
 * `token` is an OAuth access token, so give a function that renews it.
 *
 * @example
 * const files = await bbSignApi({ token }).signedFiles(documentId, { signal });
 */
export function bbSignApi(options: DocumentApiOptions): DocumentApi {
  checkOptions('bbSignApi()', options, DOCUMENT_RULES);
  return createDocumentApi(
    {
      name: 'bbSignApi()',
      provider: bbSign(),
      baseUrl: 'https://sign-api.binarybridges.co',
      read: (id) => ({ path: pathOf(id) }),
      statusOf: (envelope) => meaningAt(envelope, 'status', STATUSES),
      signedFiles,
      auditTrail,
    },
    options,
  );
}

async function signedFiles(asking: Asking): Promise<DocumentFile[]> {
  if ((await asking.document()).read('stampFailure', optional(object))) {
    throw asking.lost("could not be stamped. Ask bb-sign's support, and then replay the event");
  }
  const list = await asking.send({ path: `${pathOf(asking.id)}/documents` });
  const documents = list.read('', objects);
  await checkReady(asking, list, documents);

  // Only the completion has the digests, and not while the files are being made.
  const promised = listAt(asking.event?.payload, 'data.documents');
  if (!promised.every(({ documentId }) => documents.some(({ id }) => id === documentId))) {
    throw list.invalid('lacks a document that the completion names');
  }
  return inTurn(documents, (document) => {
    const url = list.read('signedUrl', optional(text), document);
    if (!url) throw list.invalid('has no link. The token needs `document:download`');
    const digest = promised.find(({ documentId }) => documentId === document.id)?.signedSha256;
    const sha256 = text.accepts(digest) ? digest : undefined;
    return asking.file({ url }, { name: document.filename, sha256 });
  });
}

async function checkReady(asking: Asking, list: Reply, documents: JsonObject[]): Promise<void> {
  if (documents.some((each) => !list.read('signed', optional(object), each)))
    throw asking.notReady();
  const states = documents.map((each) =>
    meaningAt(list, 'signed.availability', AVAILABILITIES, each),
  );
  if (states.includes('deleted'))
    throw asking.lost('is past the 365 days that bb-sign keeps files');
  for (const document of documents.filter((_, index) => states[index] === 'archived')) {
    const path = `${pathOf(asking.id)}/documents/${segment(list.read('id', text, document))}/restore`;
    await asking.send({ method: 'POST', path, body: { kind: 'SIGNED' } });
  }
  if (states.some((state) => state !== 'ready')) {
    throw asking.notReady(RESTORE_WAIT_MS, 'has an archived file, which is being restored');
  }
}

/** The sealed certificate. Each request for its link is written to the trail, so the status goes first. */
async function auditTrail({ id, send, file, notReady, lost }: Asking): Promise<DocumentFile> {
  const path = `${pathOf(id)}/evidence-certificate`;
  const certificate = await send({ path, allow: [409] });
  if (certificate.status === 409) throw notReady(retryAfterMs(certificate));
  const status = meaningAt(certificate, 'status', CERTIFICATES);
  if (status === 'pending') throw notReady();
  if (status !== 'ready') throw lost(`has an evidence certificate whose status is ${status}`);

  const links = await send({ path: `${path}/download`, allow: [409] });
  if (links.status === 409) throw notReady(retryAfterMs(links));
  const expected = { name: `${id}-audit`, sha256: links.read('sha256', text) };
  return file({ url: links.read('downloadUrl', text) }, expected);
}
