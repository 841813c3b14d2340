import type { APPROVER_TYPES, REQUEST_TYPES, SIGNER_TYPES } from './names.ts';

/** A signature request, a signer or an approver. Yousign sends more fields than these. */
export interface YousignResource {
  id: string;
  status: string;
  [field: string]: unknown;
}

export interface YousignPayload<Type extends string = string, Data = unknown> {
  event_id: string;
  event_name: Type;
  /** Unix seconds, as text. The same on each retry. */
  event_time: string;
  subscription_id: string;
  subscription_description: string;
  sandbox: boolean;
  data: { signature_request: YousignResource } & Data;
}

type Group<Types extends readonly string[], Data> = {
  [Type in Types[number]]: YousignPayload<Type, Data>;
};

export type YousignEvents = Group<typeof REQUEST_TYPES, unknown> &
  Group<typeof SIGNER_TYPES, { signer: YousignResource }> &
  Group<typeof APPROVER_TYPES, { approver: YousignResource }>;
