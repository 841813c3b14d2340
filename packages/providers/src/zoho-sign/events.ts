import type { REQUEST_TYPES } from './names.ts';

export interface ZohoSignPayload<Type extends string = string> {
  notifications: {
    /** `RequestSigningSuccess` is about one signer. */
    operation_type: Type;
    /** Unix milliseconds. */
    performed_at: number;
    performed_by_email?: string;
    performed_by_name?: string;
    /** The signer's part in the request. */
    action_id?: string;
    reason?: string;
    [field: string]: unknown;
  };
  requests: {
    request_id: string;
    request_name?: string;
    request_status?: string;
    [field: string]: unknown;
  };
}

export type ZohoSignEvents = {
  [Type in (typeof REQUEST_TYPES)[number]]: ZohoSignPayload<Type>;
};
