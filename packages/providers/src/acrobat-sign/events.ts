import type { AGREEMENT_TYPES } from './names.ts';

export interface AcrobatSignPayload<Type extends string = string> {
  webhookNotificationId: string;
  event: Type;
  /** ISO 8601 text. */
  eventDate: string;
  /** On the created and recalled events, this is the sender. */
  participantUserId?: string;
  participantUserEmail?: string;
  /** On `AGREEMENT_ACTION_COMPLETED`: what was done, which need not be signing. */
  actionType?: string;
  agreement: {
    id: string;
    name?: string;
    status?: string;
    [field: string]: unknown;
  };
  [field: string]: unknown;
}

export type AcrobatSignEvents = {
  [Type in (typeof AGREEMENT_TYPES)[number]]: AcrobatSignPayload<Type>;
};
