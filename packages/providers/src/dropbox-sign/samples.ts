import type { ProviderDefinition } from '@hookonce/core';
import { SIGNER, TITLE, UNIX_TIME } from '../shared/sample-values.ts';
import { scenariosOf, signerAt } from '../shared/scenarios.ts';
import type { DropboxSignPayload, DropboxSignRequest } from './events.ts';
import { OTHER_TYPES, REQUEST_TYPES, TEMPLATE_TYPES } from './names.ts';

const SIGNATURE_ID = 'signature_sample';
const SIGNATURE = 'signature_request.signatures.0';
const ABOUT_A_SIGNER = /request_(viewed|signed|declined)$/;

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
          related_signature_id: ABOUT_A_SIGNER.test(type) ? SIGNATURE_ID : null,
          reported_for_account_id: isRequest || isTemplate ? 'account_sample' : id,
          reported_for_app_id: null,
        },
      },
      ...(isRequest && { signature_request: request(type, id) }),
      ...(isTemplate && { template: { template_id: id, title: TITLE } }),
    } satisfies DropboxSignPayload;
  },
  places: (type) => ({
    ...signerAt(SIGNATURE, ['', 'signer_email_address', 'signer_name']),
    signerId: [
      `${SIGNATURE}.signature_id`,
      ...(ABOUT_A_SIGNER.test(type) ? ['event.event_metadata.related_signature_id'] : []),
    ],
  }),
  scenarios: scenariosOf({
    start: ['signature_request_sent'],
    viewed: 'signature_request_viewed',
    signed: 'signature_request_signed',
    completed: 'signature_request_all_signed',
    declined: ['signature_request_declined'],
    voided: 'signature_request_canceled',
    expired: 'signature_request_expired',
  }),
};
