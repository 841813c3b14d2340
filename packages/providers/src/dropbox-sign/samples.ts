import type { ProviderDefinition } from '@hookonce/core';
import { SIGNER, TITLE, UNIX_TIME } from '../shared/sample-values.ts';
import type { DropboxSignPayload, DropboxSignRequest } from './events.ts';
import { OTHER_TYPES, REQUEST_TYPES, TEMPLATE_TYPES } from './names.ts';

const SIGNATURE_ID = 'signature_sample';

function request(type: string, id: string): DropboxSignRequest {
  const complete = /_(all_signed|downloadable)$/.test(type);
  const signed = complete || type.endsWith('_signed');
  const declined = type.endsWith('_declined');
  const unsigned = declined ? 'declined' : 'awaiting_signature';
  return {
    signature_request_id: id,
    title: TITLE,
    test_mode: true,
    is_complete: complete,
    is_declined: declined,
    has_error: type.endsWith('_invalid'),
    metadata: {},
    signatures: [
      {
        signature_id: SIGNATURE_ID,
        signer_email_address: SIGNER.email,
        signer_name: SIGNER.name,
        status_code: signed ? 'signed' : unsigned,
        signed_at: signed ? UNIX_TIME : null,
      },
    ],
  };
}

export const samples: ProviderDefinition['samples'] = {
  types: [...REQUEST_TYPES, ...TEMPLATE_TYPES, ...OTHER_TYPES],
  payload(type, id) {
    const isRequest = type.startsWith('signature_request_');
    const isTemplate = type.startsWith('template_');
    return {
      event: {
        event_type: type,
        event_time: String(UNIX_TIME),
        // Signing fills this in.
        event_hash: '',
        event_metadata: {
          related_signature_id: /request_(viewed|signed|declined)$/.test(type)
            ? SIGNATURE_ID
            : null,
          reported_for_account_id: isRequest || isTemplate ? 'account_sample' : id,
          reported_for_app_id: null,
        },
      },
      ...(isRequest && { signature_request: request(type, id) }),
      ...(isTemplate && { template: { template_id: id, title: TITLE } }),
    } satisfies DropboxSignPayload;
  },
};
