import type { OneOf } from '../shared/event-map.ts';
import type {
  DOCUMENT_TYPES,
  IDENTITY_VERIFICATION_TYPES,
  KBA_TYPES,
  SENDER_IDENTITY_TYPES,
  TEMPLATE_TYPES,
} from './names.ts';

export interface BoldsignSigner {
  id: string;
  signerName: string;
  signerEmail: string;
  status: OneOf<'NotCompleted' | 'Completed' | 'Declined'>;
  order: number;
  isViewed: boolean;
  declineMessage?: string | null;
  [field: string]: unknown;
}

export interface BoldsignDocument {
  object: 'document';
  documentId: string;
  messageTitle: string;
  status: OneOf<'InProgress' | 'Completed' | 'Declined' | 'Revoked' | 'Expired'>;
  senderDetail: { name: string; emailAddress: string };
  signerDetails: BoldsignSigner[];
  [field: string]: unknown;
}

export interface BoldsignIdentityVerification {
  object: 'identityVerification';
  documentId: string;
  signerDetail: BoldsignSigner;
  [field: string]: unknown;
}

export interface BoldsignTemplate {
  object: 'template';
  templateId: string;
  templateName?: string | null;
  errorMessage?: string | null;
  [field: string]: unknown;
}

export interface BoldsignSenderIdentity {
  object: 'senderIdentity';
  id: string;
  name: string;
  email: string;
  status: OneOf<'Pending' | 'Verified' | 'Denied' | 'Revoked'>;
  [field: string]: unknown;
}

export interface BoldsignPayload<Type extends string = string, Data = BoldsignDocument> {
  event: {
    id: string;
    /** Unix seconds. */
    created: number;
    eventType: Type;
    clientId?: string | null;
    environment: OneOf<'Test' | 'Live'>;
  };
  /** Who caused the event. */
  context?: { actor?: { userType: string; id: string } | null; [field: string]: unknown } | null;
  data: Data;
}

type Group<Types extends readonly string[], Data> = {
  [Type in Types[number]]: BoldsignPayload<Type, Data>;
};

// A send or an edit that failed is assumed to have only part of a document to describe.
type Failed = 'SendFailed' | 'EditFailed';

export type BoldsignEvents = Omit<Group<typeof DOCUMENT_TYPES, BoldsignDocument>, Failed> &
  Group<Failed[], Partial<BoldsignDocument>> &
  Group<typeof IDENTITY_VERIFICATION_TYPES, BoldsignIdentityVerification> &
  Group<typeof KBA_TYPES, { documentId?: string; [field: string]: unknown }> &
  Group<typeof TEMPLATE_TYPES, BoldsignTemplate> &
  Group<typeof SENDER_IDENTITY_TYPES, BoldsignSenderIdentity>;
