export interface BbSignEnvelope {
  id: string;
  title: string;
  /** The state when the event was first sent, which may be later than the event. */
  status: 'SENT' | 'COMPLETED' | 'CANCELLED' | 'EXPIRED';
  createdAt: string;
  expiresAt: string | null;
}

export interface BbSignSigner {
  id: string;
  email: string;
  name: string;
  signOrder: number;
  status: 'PENDING' | 'SIGNED';
  signedAt: string | null;
}

export interface BbSignCompletion {
  evidenceStatus?: string;
  signedDocumentsStatus?: string;
  documentsPath?: string;
  documents?: {
    documentId: string;
    filename: string;
    originalSha256: string | null;
    signedSha256: string | null;
  }[];
}

export interface BbSignRestoredDocument {
  id: string;
  kind: 'ORIGINAL' | 'SIGNED';
  outcome: 'RESTORED' | 'AVAILABLE' | 'FAILED';
  reason?: string | null;
  availableUntil?: string | null;
  downloadPath?: string | null;
}

export interface BbSignPayload<Type extends string = string, Data = unknown> {
  id: string;
  type: Type;
  /** The date of the contract that produced this payload. */
  apiVersion: string;
  /** When the event happened, not when this attempt was sent. */
  createdAt: string;
  data: { envelope: BbSignEnvelope } & Data;
}

export interface BbSignEvents {
  'envelope.completed': BbSignPayload<'envelope.completed', BbSignCompletion>;
  'envelope.sent': BbSignPayload<'envelope.sent'>;
  'envelope.cancelled': BbSignPayload<'envelope.cancelled'>;
  'envelope.expired': BbSignPayload<'envelope.expired'>;
  'envelope.evidence_issued': BbSignPayload<'envelope.evidence_issued', BbSignCompletion>;
  'signer.signed': BbSignPayload<'signer.signed', { signer: BbSignSigner }>;
  'signer.viewed': BbSignPayload<'signer.viewed', { signer: BbSignSigner }>;
  'document.restored': BbSignPayload<'document.restored', { document: BbSignRestoredDocument }>;
}
