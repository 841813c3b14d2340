import type { ENVELOPE_TYPES, RECIPIENT_TYPES } from './names.ts';

export interface DocusignEnvelopeData {
  accountId: string;
  userId: string;
  envelopeId: string;
  /** Only where the Connect configuration includes data. It holds what was chosen there. */
  envelopeSummary?: { status: string; [field: string]: unknown };
}

export interface DocusignRecipientData extends DocusignEnvelopeData {
  recipientId: string;
}

/** A message in Connect's JSON SIM format. */
export interface DocusignPayload<Type extends string = string, Data = DocusignEnvelopeData> {
  event: Type;
  apiVersion: string;
  uri: string;
  /** Counts from 0, so the body differs on each retry. */
  retryCount: number;
  configurationId: number;
  generatedDateTime: string;
  data: Data;
}

export type DocusignEvents = {
  [Type in (typeof ENVELOPE_TYPES)[number]]: DocusignPayload<Type>;
} & {
  [Type in (typeof RECIPIENT_TYPES)[number]]: DocusignPayload<Type, DocusignRecipientData>;
};
