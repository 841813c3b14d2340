import { createEsign, type Esign } from './create-esign.ts';

export { createEsign, type Esign, type EsignOptions } from './create-esign.ts';
export type { DocumentApi, DocumentCall, DocumentFile, StatusApi } from './document-api.ts';
export type { DocumentPage, ListDocumentsOptions } from './documents.ts';
export type { EsignHandlers, EsignOn } from './handlers.ts';
export type {
  EsignEvent,
  EsignType,
  FoundRecipient,
  FoundSigner,
  Lifecycle,
  Meanings,
  Signer,
  SignerState,
} from './lifecycle.ts';
export type { ListedDocument } from './reading.ts';
export type { ReconcileOptions, ReconcileResult } from './reconcile.ts';
export type { DocumentState, DocumentStatus } from './state.ts';

const presets = createEsign();

export const esign: Esign['esign'] = presets.esign;
export const esignEvents: Esign['esignEvents'] = presets.esignEvents;
export const advanceDocument: Esign['advanceDocument'] = presets.advanceDocument;
export const listDocuments: Esign['listDocuments'] = presets.listDocuments;
export const openDocuments: Esign['openDocuments'] = presets.openDocuments;
export const reconcile: Esign['reconcile'] = presets.reconcile;
