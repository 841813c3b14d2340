import type { DOCUMENT_TYPES, TEMPLATE_TYPES } from './names.ts';

export interface SignwellRecipient {
  id: string;
  name: string;
  email: string;
  status?: string | null;
  bounced?: boolean | null;
  [field: string]: unknown;
}

export interface SignwellTemplate {
  id: string;
  name: string;
  status: string;
  metadata?: Record<string, string | undefined> | null;
  error_message?: string | null;
  [field: string]: unknown;
}

export interface SignwellDocument extends SignwellTemplate {
  test_mode: boolean;
  recipients: SignwellRecipient[];
  decline_message?: string | null;
}

export interface SignwellPayload<Type extends string = string, Resource = SignwellDocument> {
  event: {
    hash: string;
    /** Unix seconds. */
    time: number;
    type: Type;
    related_signer?: { email: string; name: string };
  };
  data: { account_id: string; object: Resource };
}

export type SignwellEvents = {
  [Type in (typeof DOCUMENT_TYPES)[number]]: SignwellPayload<Type>;
} & {
  [Type in (typeof TEMPLATE_TYPES)[number]]: SignwellPayload<Type, SignwellTemplate>;
};
