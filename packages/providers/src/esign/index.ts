export {
  advanceDocument,
  createEsign,
  type Esign,
  type EsignOptions,
  esign,
  esignEvents,
} from './create-esign.ts';
export type { EsignHandlers, EsignOn } from './handlers.ts';
export type {
  EsignEvent,
  EsignType,
  FoundSigner,
  Lifecycle,
  Meanings,
  Signer,
} from './lifecycle.ts';
export type { SignerState } from './signers.ts';
export type { DocumentState, DocumentStatus } from './state.ts';
