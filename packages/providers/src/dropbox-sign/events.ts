import type { OneOf } from '../shared/event-map.ts';
import type { OTHER_TYPES, REQUEST_TYPES, TEMPLATE_TYPES } from './names.ts';

export interface DropboxSignSignature {
  signature_id: string;
  signer_email_address: string;
  signer_name?: string | null;
  signer_role?: string | null;
  order?: number | null;
  status_code: OneOf<'awaiting_signature' | 'signed' | 'declined'>;
  decline_reason?: string | null;
  /** Unix seconds. */
  signed_at?: number | null;
  last_viewed_at?: number | null;
  [field: string]: unknown;
}

export interface DropboxSignRequest {
  signature_request_id: string;
  title: string;
  test_mode?: boolean;
  is_complete: boolean;
  is_declined: boolean;
  has_error: boolean;
  metadata?: Record<string, unknown>;
  signatures: DropboxSignSignature[];
  [field: string]: unknown;
}

export interface DropboxSignTemplate {
  template_id: string;
  title?: string;
  [field: string]: unknown;
}

export interface DropboxSignPayload<Type extends string = string> {
  event: {
    event_type: Type;
    /** Unix seconds, as text. */
    event_time: string;
    event_hash: string;
    event_metadata?: {
      /** The `signature_id` of the signer that the event is about. */
      related_signature_id?: string | null;
      reported_for_account_id?: string | null;
      reported_for_app_id?: string | null;
      event_message?: string | null;
    };
  };
  signature_request?: DropboxSignRequest;
  template?: DropboxSignTemplate;
  account?: { account_id?: string; [field: string]: unknown };
}

export type DropboxSignEvents = {
  [Type in (typeof REQUEST_TYPES)[number]]: DropboxSignPayload<Type> & {
    signature_request: DropboxSignRequest;
  };
} & {
  [Type in (typeof TEMPLATE_TYPES | typeof OTHER_TYPES)[number]]: DropboxSignPayload<Type>;
};
