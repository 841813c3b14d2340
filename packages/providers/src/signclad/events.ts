import type { OneOf } from '../shared/event-map.ts';

export interface SigncladRecipient {
  id: string;
  name: string;
  email: string;
  status: OneOf<'completed'>;
  /** Assumed to be null until the recipient signs. */
  signed_at: string | null;
  bounced: boolean;
}

/** The document as it was when the event happened. */
export interface SigncladDocument {
  id: string;
  status: OneOf<'Completed'>;
  name: string;
  /** Assumed to be null until the document is complete. */
  completed_at: string | null;
  /** Always null: fetch `GET /documents/{id}/completed_pdf`. */
  completed_pdf_url: null;
  /** Always null: fetch the PDF's path with `?audit_only=true`. */
  audit_trail_url: null;
  recipients: SigncladRecipient[];
}

export interface SigncladPayload<Type extends string = string> {
  event: {
    id: string;
    /** The legacy hash, on endpoints registered through `POST /hooks`. */
    hash?: string;
    /** Unix seconds. */
    time: number;
    type: Type;
    /** Orders the events of one document. */
    sequence: number;
    related_signer?: { email: string; name: string };
  };
  data: { account_id: string; workspace_id: string; object: SigncladDocument };
}

export interface SigncladEvents {
  document_completed: SigncladPayload<'document_completed'>;
  document_declined: SigncladPayload<'document_declined'>;
  document_error: SigncladPayload<'document_error'>;
  /** On every view, not just the first. */
  document_viewed: SigncladPayload<'document_viewed'>;
  /** Once, when the first value is saved. */
  document_in_progress: SigncladPayload<'document_in_progress'>;
  /** Once per recipient. */
  document_signed: SigncladPayload<'document_signed'>;
  /** Its body is not documented. One without an id is answered 200 and reaches no handler. */
  ping: { event: { id: string; type: 'ping'; time?: number }; data?: unknown };
}
