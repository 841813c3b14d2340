import { aName, checkOptions, required, retryAfterMs } from '@hookonce/core/internal';
import {
  createDocumentApi,
  DOCUMENT_RULES,
  type DocumentApiOptions,
  meaningAt,
} from '../api/documents.ts';
import { API_RULES, segment } from '../api/options.ts';
import type { Reply } from '../api/reply.ts';
import type { DocumentApi } from '../esign/document-api.ts';
import type { DocumentStatus } from '../esign/state.ts';
import { at } from '../shared/read-payload.ts';
import { docusign } from './index.ts';
import { isExpiry } from './lifecycle.ts';

interface DocusignApiOptions extends DocumentApiOptions {
  /** The account's own server, without `/restapi`: the `base_uri` of its user info. */
  baseUrl: string;
  accountId: string;
}

const STATUSES: Record<string, DocumentStatus> = {
  created: 'draft',
  sent: 'sent',
  delivered: 'in_progress',
  // Everyone has signed, and it is about to be completed.
  signed: 'in_progress',
  completed: 'completed',
  declined: 'declined',
  voided: 'voided',
};
// Over 15 minutes.
const READ_EVERY_MS = 16 * 60_000;
const LIMIT_EXCEEDED = /"errorCode"\s*:\s*"(hourly|burst)_\w+_limit_exceeded"/i;

/** It reports some of its limits as a 400. */
function rateLimitMs(reply: Reply): number | undefined {
  const isLimit =
    reply.status === 429 || (reply.status === 400 && LIMIT_EXCEEDED.test(reply.bytes.toString()));
  return isLimit ? Math.max(retryAfterMs(reply) ?? 0, READ_EVERY_MS) : undefined;
}

/**
 * `token` is an OAuth access token, so give a function that renews it.
 *
 * @example
 * const files = await docusignApi({ token, baseUrl, accountId }).signedFiles(documentId, { signal });
 */
export function docusignApi(options: DocusignApiOptions): DocumentApi {
  checkOptions('docusignApi()', options, {
    ...DOCUMENT_RULES,
    baseUrl: required(API_RULES.baseUrl),
    accountId: required(aName),
  });
  // Its SDK takes the address with this ending.
  const baseUrl = options.baseUrl.replace(/\/restapi\/?$/, '');
  const pathOf = (id: string): string =>
    `/restapi/v2.1/accounts/${segment(options.accountId)}/envelopes/${segment(id)}`;

  return createDocumentApi(
    {
      name: 'docusignApi()',
      provider: docusign(),
      baseUrl,
      readEveryMs: READ_EVERY_MS,
      rateLimitMs,
      read: (id) => ({ path: pathOf(id) }),
      statusOf(envelope) {
        const status = meaningAt(envelope, 'status', STATUSES);
        return status === 'voided' && isExpiry(at(envelope.json, 'voidedReason'))
          ? 'expired'
          : status;
      },
      signedFiles: async ({ id, file }) => [
        await file(
          { path: `${pathOf(id)}/documents/combined`, query: { certificate: true } },
          { name: id },
        ),
      ],
      auditTrail: ({ id, file }) =>
        file({ path: `${pathOf(id)}/documents/certificate` }, { name: `${id}-audit` }),
    },
    { ...options, baseUrl },
  );
}
