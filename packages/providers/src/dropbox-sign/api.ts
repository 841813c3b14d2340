import { checkOptions, oneOf } from '@hookonce/core/internal';
import {
  type Asking,
  createDocumentApi,
  DOCUMENT_RULES,
  type DocumentApiOptions,
} from '../api/documents.ts';
import { segment } from '../api/options.ts';
import { DEFAULT_WAIT_MS, waitAfter429 } from '../api/rate-limit.ts';
import { flag, objects, optional, type Reply } from '../api/reply.ts';
import type { DocumentApi, DocumentFile } from '../esign/document-api.ts';
import type { DocumentStatus } from '../esign/state.ts';
import { dropboxSign } from './index.ts';

interface DropboxSignApiOptions extends DocumentApiOptions {
  /** What `token` is. Default `'api-key'`. */
  tokenType?: 'api-key' | 'oauth' | undefined;
}

function statusOf(reply: Reply): DocumentStatus {
  if (reply.read('signature_request.is_complete', flag)) return 'completed';
  if (reply.read('signature_request.is_declined', optional(flag))) return 'declined';
  if (reply.read('signature_request.has_error', optional(flag))) return 'failed';
  const signatures = reply.read('signature_request.signatures', optional(objects)) ?? [];
  // This word is assumed.
  if (signatures.some((each) => each.status_code === 'expired')) return 'expired';
  return signatures.some((each) => each.signed_at || each.last_viewed_at) ? 'in_progress' : 'sent';
}

/** That the reset is in Unix seconds is assumed. */
function rateLimitMs(reply: Reply): number | undefined {
  const untilResetMs = Number(reply.headers.get('x-ratelimit-reset')) * 1000 - Date.now();
  return waitAfter429(reply, untilResetMs > 0 ? untilResetMs : DEFAULT_WAIT_MS);
}

const pdfOf = ({ id, file }: Asking): Promise<DocumentFile> =>
  file(
    { path: `/signature_request/files/${segment(id)}`, query: { file_type: 'pdf' }, allow: [409] },
    { name: id },
  );

/**
 * The audit trail is at the end of the signed PDF, so `auditTrail` gives that file too.
 *
 * @example
 * const files = await dropboxSignApi({ token }).signedFiles(documentId, { signal });
 */
export function dropboxSignApi(options: DropboxSignApiOptions): DocumentApi {
  checkOptions('dropboxSignApi()', options, {
    ...DOCUMENT_RULES,
    tokenType: oneOf('api-key', 'oauth'),
  });
  return createDocumentApi(
    {
      name: 'dropboxSignApi()',
      provider: dropboxSign({ allowUnsignedPayload: true }),
      baseUrl: 'https://api.hellosign.com/v3',
      authorize: (token) => ({
        authorization:
          options.tokenType === 'oauth' ? `Bearer ${token}` : `Basic ${btoa(`${token}:`)}`,
      }),
      rateLimitMs,
      read: (id) => ({ path: `/signature_request/${segment(id)}` }),
      statusOf,
      signedFiles: async (asking) => [await pdfOf(asking)],
      auditTrail: pdfOf,
    },
    options,
  );
}
