import type { OneOf } from '../shared/event-map.ts';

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
  /** Null before the signer signs, and absent on events older than the field. */
  authMethod?: OneOf<'EMAIL_LINK' | 'EMAIL_LINK_OTP'> | null;
}

/** Absent on events that were sent before bb-sign added these fields. */
export interface BbSignCompletion {
  /** Treat a value that is not listed here like `PENDING`. */
  evidenceStatus?: OneOf<'ISSUED' | 'PENDING' | 'FAILED' | 'UNAVAILABLE'> | null;
  /** While `PREPARING`, each `signedSha256` is unknown. */
  signedDocumentsStatus?: 'READY' | 'PREPARING' | null;
  documentsPath?: string | null;
  documents?:
    | {
        documentId: string;
        filename: string;
        originalSha256: string | null;
        signedSha256: string | null;
      }[]
    | null;
  /** Only when `evidenceStatus` is `ISSUED`. */
  evidenceCertificate?: {
    evidenceId: string;
    sha256: string;
    auditTrailSha256: string;
    language: 'es' | 'en';
    downloadPath: string;
  } | null;
  /** Only when `evidenceStatus` is `ISSUED`. */
  auditChainHead?: {
    seq: number;
    hash: string;
    auditCoverage: {
      level: 'FULL' | 'PARTIAL';
      fullRows: number;
      partialRows: number;
      lastPartialAt: string | null;
      reasons: string[];
      migratedAt: string | null;
    };
  } | null;
}

export interface BbSignRetention {
  /** When the files may move to the archive. Null while archiving is off. */
  archivesAt: string | null;
  /** From this date the files cannot be downloaded. */
  deletesAt: string;
}

export interface BbSignRestoredDocument {
  id: string;
  kind: 'ORIGINAL' | 'SIGNED';
  outcome: 'RESTORED' | 'AVAILABLE' | 'FAILED';
  /** Null unless the outcome is `FAILED`. */
  reason: 'DELETED' | 'TIMEOUT' | 'STORAGE_ERROR' | null;
  /** Assumed to be null unless the outcome is `RESTORED`. */
  availableUntil: string | null;
  /** An API path, not a link. */
  downloadPath: string;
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
  'envelope.completed': BbSignPayload<
    'envelope.completed',
    BbSignCompletion & { retention?: BbSignRetention }
  >;
  'envelope.sent': BbSignPayload<'envelope.sent'>;
  'envelope.cancelled': BbSignPayload<'envelope.cancelled'>;
  'envelope.expired': BbSignPayload<'envelope.expired'>;
  'envelope.evidence_issued': BbSignPayload<'envelope.evidence_issued', BbSignCompletion>;
  'signer.signed': BbSignPayload<'signer.signed', { signer: BbSignSigner }>;
  'signer.viewed': BbSignPayload<'signer.viewed', { signer: BbSignSigner }>;
  'document.restored': BbSignPayload<'document.restored', { document: BbSignRestoredDocument }>;
}
