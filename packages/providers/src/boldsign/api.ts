import { aName, checkOptions } from '@hookonce/core/internal';
import {
  createDocumentApi,
  DOCUMENT_RULES,
  type DocumentApiOptions,
  meaningAt,
} from '../api/documents.ts';
import type { ApiRequest } from '../api/http.ts';
import type { DocumentApi } from '../esign/document-api.ts';
import type { DocumentStatus } from '../esign/state.ts';
import { boldsign } from './index.ts';

interface BoldsignApiOptions extends DocumentApiOptions {
  /** The sender's email, for documents that were sent on their behalf. */
  onBehalfOf?: string | undefined;
}

const STATUSES: Record<string, DocumentStatus> = {
  draft: 'draft',
  scheduled: 'draft',
  inprogress: 'in_progress',
  completed: 'completed',
  declined: 'declined',
  revoked: 'voided',
  expired: 'expired',
};

/**
 * For the EU region, set `baseUrl` to `https://api-eu.boldsign.com`.
 *
 * @example
 * const files = await boldsignApi({ token }).signedFiles(documentId, { signal });
 */
export function boldsignApi(options: BoldsignApiOptions): DocumentApi {
  checkOptions('boldsignApi()', options, { ...DOCUMENT_RULES, onBehalfOf: aName });
  const download = (route: string, documentId: string): ApiRequest => ({
    path: `/v1/document/${route}`,
    query: { documentId, onBehalfOf: options.onBehalfOf },
  });

  return createDocumentApi(
    {
      name: 'boldsignApi()',
      provider: boldsign(),
      baseUrl: 'https://api.boldsign.com',
      authorize: (token) => ({ 'x-api-key': token }),
      read: (documentId) => ({ path: '/v1/document/properties', query: { documentId } }),
      statusOf: (document) => meaningAt(document, 'status', STATUSES),
      // The sender can choose to have the files apart. That they then come as a ZIP is assumed.
      signedFiles: async ({ id, file }) => [
        await file(download('download', id), { name: id, kinds: ['pdf', 'zip'] }),
      ],
      auditTrail: ({ id, file }) => file(download('downloadAuditLog', id), { name: `${id}-audit` }),
    },
    options,
  );
}
